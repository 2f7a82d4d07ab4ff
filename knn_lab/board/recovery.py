"""Ways to a clean start: after a fault, and on a shared computer."""

import logging

from knn_lab.board.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, h, note, row
from knn_lab.work import cache, files


def shared_computer() -> Node:
    click = {"event": {"name": "forget-me"}, "forget": True}
    clear = h("button", t("common.forget_me"), click=click, data_testid="forget-me")
    summary = h("summary", t("common.shared_computer"), data_testid="shared-computer")
    return h("details", summary, row(note(t("common.what_is_kept")), clear), key="shared")


def apology(broken: Board) -> Board:
    """The cause may be what the browser has stored, so this offers to clear it, or only part."""
    logging.getLogger(__name__).exception("The %s lesson failed", broken.lesson)
    board = Board(broken.request, broken.visitor)
    board.notices.append(t("common.failed"))
    board.failed = True
    again = {"event": {"name": "start-again"}}
    reset = h("button", t("common.reset"), click=again, data_testid="start-again")
    board.top(row(reset, shared_computer()))
    return board


def clear_if_asked(board: Board) -> None:
    if board.events("forget-me"):
        files.forget(board.visitor.token)
        cache.forget(board.visitor.token)
        board.carried, board.kept = {}, {}
    if board.events("forget-me") or board.events("start-again"):
        board.link.values, board.own, board.is_edit = {}, {}, False
