"""Which table is on the page: an example, the teacher's or the visitor's. Each has its settings."""

from typing import NamedTuple

from knn_core import InputError
from knn_core.stages import stage
from knn_core.tables.examples import EXAMPLES, example_table
from knn_core.tables.notes import shortened
from knn_core.tables.problem import make_problem
from knn_core.tables.table import Table, read_table
from knn_lab.board import Board
from knn_lab.board.authored import place_of
from knn_lab.board.i18n import language, t, worded
from knn_lab.board.nodes import h, row
from knn_lab.lessons.your_data.shelf import Shelved, load, shelved_tables
from knn_lab.lessons.your_data.work import NotReady, ready
from knn_lab.ui.uploads import receive, title_of, upload_buttons, why_refused
from knn_lab.work.files import File
from knn_lab.work.workbench import workbench

NOT_ABOUT_THE_TABLE = ("k", "w", "p", "tab", "task")


class Source(NamedTuple):
    title: str
    table: Table  # as it reads with no settings
    file: File | None = None


def choose_source(board: Board) -> Source:
    take_upload(board)
    own = board.carried.get("table")
    for event in board.events("use-table"):
        board.own["upload-table"] = None
        switch_to(board, event["data"])
    if own and "data" not in board.link.values:
        switch_to(board, "yours")
    if not own and board.link.values.get("data") == "yours":
        board.notices.append(t("your_data.not_in_link"))
        switch_to(board, next(iter(EXAMPLES)))

    shelf = shelved_tables()
    names = worded("your_data.data", EXAMPLES) | {key: shelf[key].title for key in shelf}
    names |= {"yours": title_of(own)} if own else {}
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
    upload = upload_buttons(board, "table", t("your_data.upload"))
    board.top(h("div.experiments", row(tables, upload), key="source"), why_refused(board, "table"))
    if chosen in shelf:
        return shelved_source(board, shelf[chosen])
    if chosen != "yours":
        return Source(names[chosen], example_table(chosen, *example_names(chosen)))
    board.not_in_link.append(t("your_data.your_table"))
    board.keep_results_private()
    try:
        file = ready(board.upload(board.carried["table"]))
    except InputError as error:
        board.top(h("p.notice", error.translate(language.get()), role="alert", data_testid="lost"))
        raise NotReady from error
    return Source(names[chosen], ready(board.later(usable_table, file)), file)


def shelved_source(board: Board, shelved: Shelved) -> Source:
    try:
        file = ready(board.later(load, shelved.saved))
        return Source(shelved.title, ready(board.later(usable_table, file)), file)
    except InputError as error:
        place = shelved.title if isinstance(shelved.saved, str) else place_of(shelved.saved.path)
        why = error.translate(language.get())
        raise InputError("authored_unreadable", file=place, why=why) from error


def example_names(example: str) -> list[tuple[str, ...]]:
    return [tuple(t(f"your_data.{kind}_{example}").split(", ")) for kind in ("columns", "classes")]


def take_upload(board: Board) -> None:
    """The table on the page stays until the new one is known to work."""

    def use(file: File) -> Table | None:
        board.keep_results_private()
        return board.later(usable_table, file, aside=True)

    if (sent := receive(board, "table", use)) is None:
        return
    old, board.carried["table"] = board.carried.get("table"), sent
    if old and old["id"] != sent["id"]:
        board.discard(old)
    if old and (old["name"], old["size"]) == (sent["name"], sent["size"]):
        switch_to(board, "yours")  # the same file again, as after a restart
    else:
        leave_table(board)
        board.carried.update({"rows": None, "settings-yours": None})
        take_settings(board, "yours")
    board.own["undo"] = None  # its steps are about another table


def usable_table(file: File) -> Table:
    with workbench(len(file.data)):
        with stage(0, 0.85):
            table = read_table(file.data)
        make_problem(table)
        table.doubts  # noqa: B018 (worked out here, since the page cannot wait for it)
    return table


def switch_to(board: Board, data: str) -> None:
    if data != board.link.values.get("data"):
        leave_table(board)
        take_settings(board, data)


def leave_table(board: Board) -> None:
    """Its settings are kept even if their results are not ready. A question's are not."""
    if before := board.own.get("before_question"):
        board.carried |= before["settings"]
    elif "data" in board.link.values:
        remember_settings(board)


def remember_settings(board: Board) -> None:
    settings = board.link.values.items()
    ours = {key: text for key, text in settings if key not in NOT_ABOUT_THE_TABLE}
    board.carried[f"settings-{ours['data']}"] = ours


def take_settings(board: Board, data: str) -> None:
    """Settings name columns by their place, so they mean nothing for another table."""
    general = {key: text for key, text in board.link.values.items() if key in NOT_ABOUT_THE_TABLE}
    board.link.values = (board.carried.get(f"settings-{data}") or {}) | general
    board.link.set(data=data, task=None)
    board.own["guess"] = board.own["before_question"] = None


def last_good(board: Board) -> dict[str, str]:
    """The last settings of this table that could be used."""
    return dict(board.carried.get(f"settings-{board.link.values['data']}") or {})
