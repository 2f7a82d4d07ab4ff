"""The controls that say how the visitor's file is read."""

from collections.abc import Mapping
from typing import Any

from knn_core.tables.limits import MAX_ROWS
from knn_core.tables.notes import shortened
from knn_core.tables.options import ENCODINGS, SEPARATORS, ReadOptions
from knn_core.tables.table import Table, read_table
from knn_lab.board import Board, Region
from knn_lab.board.i18n import t
from knn_lab.lessons.your_data.source import Source
from knn_lab.lessons.your_data.work import ready
from knn_lab.ui import controls
from knn_lab.work.files import File
from knn_lab.work.workbench import workbench

SEPARATOR_NAMES = ("tab", "semicolon", "bar", "comma", "wide_comma", "blanks")
OPTIONS: dict[str, Mapping[str, Any]] = {  # each option's values, by their names in the link
    "encoding": {encoding: encoding for encoding in ENCODINGS},
    "separator": dict(zip(SEPARATOR_NAMES, SEPARATORS, strict=True)),
    "decimal": {"point": ".", "comma": ","},
    "merge_labels": {"yes": True, "no": False},
    "na_is_label": {"no": False, "yes": True},
    "skip_rows": {"yes": True, "no": False},
}


def read_as_asked(board: Board, source: Source) -> tuple[Table, Region]:
    """The table, and the controls that change how it is read."""
    fields, found = Region(), source.table
    if source.file is None:
        return found, fields
    names = list(found.frame)
    asked: dict[str, Any] = {key: board.link.choice(key, ["", *OPTIONS[key]]) for key in OPTIONS}
    asked = {key: OPTIONS[key][name] for key, name in asked.items() if name}
    if (sheet := board.link.whole("sheet", -1, 0, len(found.sheets) - 1)) >= 0:
        asked["sheet"] = found.sheets[sheet]
    if (header := board.link.whole("header", -1, 0, MAX_ROWS)) >= 0:
        asked["header"] = header

    table = found
    if asked:
        table = ready(board.later(read_file, source.file, ReadOptions(**asked)))
        names = list(table.frame)
    as_text, as_numbers = (
        tuple(names[place] for place in sorted(column_places(board, key, table)))
        for key in ("text", "numbers")
    )
    if as_text or as_numbers:
        options = ReadOptions(**asked, as_text=as_text, as_numbers=as_numbers)
        table = ready(board.later(read_file, source.file, options))
    add_fields(board, table, fields)
    return table, fields


def read_file(file: File, options: ReadOptions) -> Table:
    with workbench(len(file.data)):
        return read_table(file.data, options)


def add_fields(board: Board, table: Table, fields: Region) -> None:
    reading = table.reading
    if reading.sheet:
        sheets = {str(place): shortened(name) for place, name in enumerate(table.sheets)}
        current = str(table.sheets.index(reading.sheet))
        controls.select(board, "sheet", t("your_data.sheet"), sheets, current, fields)
    for key, values in OPTIONS.items():
        if (value := getattr(reading, key)) is not None:
            options = {name: t(f"your_data.{key}_{name}") for name in values}
            default = next((name for name in values if values[name] == value), None)
            controls.select(board, key, t(f"your_data.{key}"), options, default, fields)
    label = t("your_data.header")
    fields(controls.typed_field("header", label, reading.header or 0, (0, MAX_ROWS), step="1"))


def column_places(board: Board, key: str, table: Table) -> frozenset[int]:
    """A set of columns, written in the link as "0.3.4". Those past the last are passed over."""
    places: list[int] = board.link.parse(
        key, lambda text: [*map(int, text.split("."))], [], lambda: t("your_data.allowed_columns")
    )
    return frozenset(range(table.frame.shape[1])).intersection(places)


def toggled(key: str, places: frozenset[int], place: int) -> dict[str, Any]:
    """The click that adds a column to such a set, or takes it out."""
    return {"set": {key: written(places ^ {place})}}


def written(places: frozenset[int]) -> str | None:
    return ".".join(map(str, sorted(places))) or None
