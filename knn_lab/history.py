"""Undo, for lessons whose edits live in the link."""

from collections.abc import Sequence

from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node
from knn_lab.ui.controls import button

DEEPEST = 30


class History:
    """Earlier values of some link keys. The visitor's browser holds them."""

    def __init__(self, board: Board, keys: Sequence[str]) -> None:
        self.board, self.keys = board, keys
        for _ in board.events("undo"):
            if self.past:
                *board.own["past"], last = self.past
                board.link.set(**last)

    @property
    def past(self) -> list[dict[str, str | None]]:
        return self.board.own.get("past", [])

    def remember(self) -> None:
        """Call this before an edit."""
        now = {key: self.board.link.values.get(key) for key in self.keys}
        self.board.own["past"] = [*self.past, now][-DEEPEST:]

    def button(self) -> Node:
        return button(t("common.undo"), "undo", disabled=not self.past)
