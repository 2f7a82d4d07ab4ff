"""How the table was read, what was done to it, and the part that each column plays."""

from typing import Any

import pandas as pd
from pandas.api.types import is_numeric_dtype

from knn_core.errors import Note
from knn_core.tables.limits import MAX_COLUMNS, MAX_MEGABYTES, MAX_ROWS
from knn_core.tables.notes import shortened
from knn_lab.board import Board, Region
from knn_lab.board.i18n import language, t
from knn_lab.board.link import as_text
from knn_lab.board.nodes import Node, card, cells, h, note, row, table
from knn_lab.lessons.your_data.other_readings import other_readings
from knn_lab.lessons.your_data.reading import column_places, toggled
from knn_lab.lessons.your_data.settings import Study
from knn_lab.ui import controls

PREVIEW_ROWS, PREVIEW_COLUMNS = 6, 50
MOST_SAID = 6
TO_PREVIEW = {"set": {"tab": "table"}, "scrollTo": ".more"}


def doubts(study: Study) -> Node:
    """Whatever the reading guessed or changed, each with the other way to read it."""
    table = study.table
    unclear = table.contents.doubts.values()
    said = sorted([*unclear, *table.notes], key=lambda remark: remark.code == "note_not_numbers")
    items = [
        h("span", remark.translate(language.get()), other_readings(table, remark), " ")
        for remark in said[:MOST_SAID]
    ]
    rest = len(said) - len(items)
    label = t("your_data.more_said", count=rest) if rest else t("your_data.see_table")
    settle = h("button.quiet", label, click=TO_PREVIEW)
    return bool(said) and h("p.notice.readings", items, settle, data_testid="doubts")


def summary(study: Study) -> Node:
    """In view beside the picture: the way to all the notes."""
    count = len(notes_of(study))
    label = t("your_data.see_notes", count=count) if count else t("your_data.see_table")
    return note(h("button.quiet", label, click=TO_PREVIEW))


def notes_of(study: Study) -> list[Note]:
    return [*study.table.notes, *study.evaluation.problem.notes]


def preview(board: Board, study: Study) -> Node:
    texts = [remark.translate(language.get()) for remark in notes_of(study)]
    done = h(
        "ul.remarks",
        [h("li", text) for text in texts or [t("your_data.no_notes")]],
        data_testid="notes",
    )
    limits = t("your_data.limits", rows=MAX_ROWS, columns=MAX_COLUMNS, megabytes=MAX_MEGABYTES)
    if study.source.file:
        reading = [h("div.reading", study.reading_controls), note(t("your_data.header_help"))]
    else:
        reading = [h("p", t(f"your_data.credit_{board.link.values['data']}"))]
    return [
        h(
            "div.cards",
            card(h("h2", t("your_data.done")), done),
            card(h("h2", t("your_data.read_as")), reading, note(limits)),
        ),
        first_rows(board, study),
    ]


def first_rows(board: Board, study: Study) -> Node:
    frame = study.table.frame
    pager = Region()
    places = shown_columns(board, frame.shape[1], pager)
    head = frame.iloc[:PREVIEW_ROWS, places].to_numpy(object).tolist()
    rows = [
        cells(number, *map(cell_text, values))
        for number, values in zip(study.table.file_rows, head, strict=False)
    ]
    columns = [column_heading(board, study, place) for place in places]
    title = t("your_data.preview", rows=len(frame), columns=frame.shape[1])
    shown = table(title, [t("your_data.which_row"), *columns], rows)
    advice = note(t("your_data.preview_help"))
    return card(h("h2", title), advice, h("div.reading", pager), shown, data_testid="preview")


def shown_columns(board: Board, count: int, into: Region) -> range:
    """A part of a wide table: all of its columns would slow every step of a slider."""
    if count <= PREVIEW_COLUMNS:
        return range(count)
    parts = [
        range(count)[start : start + PREVIEW_COLUMNS] for start in range(0, count, PREVIEW_COLUMNS)
    ]
    options = {str(place): f"{part[0] + 1}–{part[-1] + 1}" for place, part in enumerate(parts)}
    if board.link.values.get("columns") not in options:
        board.link.set(columns=None)
    return parts[
        int(controls.select(board, "columns", t("your_data.shown_columns"), options, into=into))
    ]


def cell_text(value: Any) -> str:
    return "?" if pd.isna(value) else shortened(as_text(value))


def column_heading(board: Board, study: Study, place: int) -> Node:
    frame, problem = study.table.frame, study.evaluation.problem
    name = frame.columns[place]
    if name == problem.target_name:
        role = h("span.role", t("your_data.is_target"))
    else:
        used = any(feature.name == name for feature in problem.features)
        role = h(
            "button",
            t("your_data.is_used" if used else "your_data.is_unused"),
            click=toggled("flip", column_places(board, "flip", study.table), place),
            aria_pressed=str(used).lower(),
            aria_label=t("your_data.use_column", column=name),
            data_testid=f"use-{place}",
        )
    numeric = is_numeric_dtype(frame.dtypes.iloc[place])
    kind: Node = t("your_data.is_numbers" if numeric else "your_data.is_text")
    reading = study.table.reading
    is_code = name in reading.as_numbers or name in study.table.contents.codes
    if study.source.file and (numeric or is_code or name in reading.as_text):
        key = "numbers" if is_code and name not in reading.as_text else "text"
        click = toggled(key, column_places(board, key, study.table), place)
        kind = h("button.quiet", kind, click=click, data_testid=f"text-{place}")
    return [h("div", study.table.short_names[name]), row(h("span.note", kind), role)]
