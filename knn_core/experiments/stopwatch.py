"""Timing on a machine that is serving a whole class."""

import sys
import time
from collections.abc import Callable
from typing import TypeVar

Result = TypeVar("Result")

# A thread's own processor time leaves out other visitors' work, but on Windows it ticks too slowly.
clock = time.perf_counter if sys.platform == "win32" else time.thread_time
MOST_RUNS = 5


def timed(work: Callable[[], Result], budget: float = 0.005) -> tuple[Result, float]:
    """The result, and the seconds of the quickest run. None starts once the budget is spent."""
    seconds: list[float] = []
    while not seconds or (len(seconds) < MOST_RUNS and sum(seconds) < budget):
        start = clock()
        result = work()
        seconds.append(clock() - start)
    return result, min(seconds)
