"""A small table is worked on at once. A large one queues, so that it holds up no other visitor."""

from collections.abc import Callable, Hashable
from typing import TypeVar

from knn_lab.board import Board
from knn_lab.cache import store

Result = TypeVar("Result")

QUICK_CELLS = 40_000


class NotReady(Exception):
    """The lesson stops here for now. The browser keeps the last picture, and asks again."""


def work(board: Board, cells: int, function: Callable[..., Result], *arguments: Hashable) -> Result:
    """The cached result of a call on a table of so many cells."""
    if cells <= QUICK_CELLS:
        return store.get().call(function, *arguments)
    result = board.later(function, *arguments)
    if result is None:
        raise NotReady
    return result
