"""Which table is on the page: an example, or the visitor's own."""

from typing import NamedTuple

import streamlit as st

from knn_core import InputError
from knn_core.tables.examples import EXAMPLES, example_table
from knn_core.tables.notes import shortened
from knn_core.tables.problem import make_problem
from knn_core.tables.table import Table, read_table
from knn_lab.board import Board
from knn_lab.board.i18n import t, worded
from knn_lab.board.nodes import h, row
from knn_lab.lessons.your_data.work import if_ready
from knn_lab.ui.uploads import File, Inbox, open_inbox, upload_buttons
from knn_lab.visitor import forget_private_results, keep_results_private
from knn_lab.work.cache import SHARED, store

NOT_ABOUT_THE_TABLE = ("k", "w", "p", "tab", "task")


class Source(NamedTuple):
    title: str
    table: Table  # as it reads with no settings
    file: File | None = None


def choose_source(board: Board) -> Source:
    keep_results_private()
    inbox = open_inbox(board, "table")
    accept_or_refuse(board, inbox)
    file, table = st.session_state.get("upload", (None, None))
    if file and board.own.get("awaited_table") == file.id:
        board.own["awaited_table"] = None
        start_afresh(board, "yours")
    for event in board.events("use-table"):
        inbox.refusal = None
        start_afresh(board, event["data"])
    if board.link.values.get("data") == "yours" and not file:
        start_afresh(board, None)
        board.own["table_lost"] = True
    if board.own.get("table_lost"):
        board.notices.append(t("your_data.not_in_link"))

    names = worded("your_data.data", EXAMPLES) | ({"yours": file.title} if file else {})
    chosen = board.link.choice("data", list(names))
    board.link.set(data=chosen)
    buttons = [
        h(
            "button",
            shortened(name, 28),
            click={"event": {"name": "use-table", "data": option}},
            aria_pressed=str(option == chosen).lower(),
            data_testid=f"data-{option}",
        )
        for option, name in names.items()
    ]
    tables = h("div.options", buttons, role="group", aria_label=t("common.data"))
    upload = upload_buttons("table", t("your_data.upload"), inbox)
    board.top(h("div.experiments", row(tables, upload), key="source"), inbox.why_refused())
    if chosen != "yours":
        store.set(SHARED)
        return Source(names[chosen], example_table(chosen, *example_names(chosen)))
    return Source(file.title, table, file)


def example_names(example: str) -> list[tuple[str, ...]]:
    return [tuple(t(f"your_data.{kind}_{example}").split(", ")) for kind in ("columns", "classes")]


def accept_or_refuse(board: Board, inbox: Inbox) -> None:
    """The table on the page stays until the new one is known to work."""
    if (file := inbox.arrived) is None:
        return
    try:
        table = if_ready(file.cells, usable_table, file)
    except InputError as error:
        inbox.refuse(error)
        return
    board.pending_aside |= table is None
    if table is not None:
        forget_private_results()
        st.session_state["upload"], inbox.arrived = (file, table), None


def usable_table(file: File) -> Table:
    table = read_table(file.data)
    make_problem(table)
    return table


def start_afresh(board: Board, data: str | None) -> None:
    """Settings name columns by their place, so they mean nothing for another table."""
    board.pending_aside |= board.hiding or bool(board.own.get("guess"))  # to clear a task away
    kept = {key: text for key, text in board.link.values.items() if key in NOT_ABOUT_THE_TABLE}
    board.link.values = kept
    board.link.set(data=data, task=None)
    board.own["last_good"] = board.own["guess"] = board.own["table_lost"] = None
