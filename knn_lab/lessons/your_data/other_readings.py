"""For each thing that is said about how a file was read, the clicks that read it the other way."""

from collections.abc import Iterable

from knn_core.errors import Note
from knn_core.tables.notes import shortened
from knn_core.tables.options import NO_HEADER
from knn_core.tables.table import Table
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, h
from knn_lab.lessons.your_data.reading import written

MOST_SHEETS = 6  # the rest are in the list under "The table"
SWITCHES = {  # by the note's code
    "doubt_encoding": {"encoding": "cp1252"},
    "note_merged_labels": {"merge_labels": "no"},
    "note_na_label": {"na_is_label": "no"},
    "note_na_missing": {"na_is_label": "yes"},
    "note_skipped_rows": {"skip_rows": "no"},
}


def other_readings(table: Table, said: Note) -> list[Node]:
    reading, styles = table.reading, table.contents.styles

    def places(names: Iterable[str]) -> str | None:
        return written(frozenset(map(table.frame.columns.get_loc, names)))

    change: dict[str, str | None]
    match said.code:
        case "doubt_sheet":
            return other_sheets("sheet", table.sheets[:MOST_SHEETS], reading.sheet)
        case "doubt_header":
            change = {"header": str(NO_HEADER)}
        case "doubt_no_header":
            change = {"header": str(said.details["row"])}
        case "doubt_decimal" | "doubt_thousands":
            comma = ("," in str(said.details["value"])) == (said.code == "doubt_thousands")
            change = {"decimal": "comma" if comma else "point"}
        case "note_units":
            with_unit = [name for name, style in styles.items() if style.unit]
            change = {"text": places([*reading.as_text, *with_unit])}
        case "note_not_numbers":
            change = {"text": places([*reading.as_text, str(said.details["column"])])}
        case "note_codes":
            change = {"numbers": places([*reading.as_numbers, *table.contents.codes])}
        case code if code in SWITCHES:
            change = dict(SWITCHES[code])
        case _:
            return []
    label = t(f"your_data.instead_{said.code}")
    return [h("button.quiet", label, click={"set": change}, data_testid=f"instead-{said.code}")]


def other_sheets(key: str, sheets: tuple[str, ...], current: str | None) -> list[Node]:
    return [
        h(
            "button.quiet",
            t("your_data.instead_sheet", sheet=shortened(name, 24)),
            click={"set": {key: str(place)}},
            data_testid=f"{key}-{place}",
        )
        for place, name in enumerate(sheets)
        if name != current
    ]
