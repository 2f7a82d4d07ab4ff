"""Timing on a machine that is serving a whole class."""

from collections.abc import Callable
from typing import TypeVar

from knn_core.clock import clock
from knn_core.pieces import pace

Result = TypeVar("Result")

MOST_RUNS = 5


def timed(work: Callable[[], Result], budget: float = 0.005) -> tuple[Result, float]:
    """The result, and the seconds of the quickest run. None starts once the budget is spent."""
    seconds: list[float] = []
    while not seconds or (len(seconds) < MOST_RUNS and sum(seconds) < budget):
        pace.get().between_pieces()  # only here, so that no pause is timed
        start = clock()
        result = work()
        seconds.append(clock() - start)
    return result, min(seconds)
