"""A small table is worked on at once. A large one queues, so that it holds up no other visitor."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from knn_lab.background import result_within
from knn_lab.board.board import PATIENCE, Board
from knn_lab.work.cache import store

Result = TypeVar("Result")

QUICK_CELLS = 40_000


class NotReady(Exception):
    """The lesson stops here for now. The browser keeps the last picture, and asks again."""


def if_ready(cells: int, function: Callable[..., Result], *arguments: Hashable) -> Result | None:
    """The cached result of a call on a table of so many cells, or None for now."""
    if cells <= QUICK_CELLS:
        return store.get().call(function, *arguments)
    return result_within(PATIENCE, function, *arguments)


def work(board: Board, cells: int, function: Callable[..., Result], *arguments: Hashable) -> Result:
    """The same, for a result without which the lesson cannot go on."""
    result = if_ready(cells, function, *arguments)
    if result is None:
        board.pending = True
        raise NotReady
    return result
