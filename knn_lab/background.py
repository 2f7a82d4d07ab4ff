"""Slow work queues beside the lessons, so that it cannot stall the class."""

import time
from collections import defaultdict
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait
from contextvars import copy_context
from threading import RLock
from typing import Any, TypeVar

from knn_lab.turns import step_aside
from knn_lab.work.cache import SHARED, key_of, store

Result = TypeVar("Result")

ABANDONED_AFTER = 1.5  # seconds without anyone asking for a job's result

# One queue for each kind of job, so that a slow experiment or a large upload holds up no other.
workers: dict[Hashable, ThreadPoolExecutor] = defaultdict(lambda: ThreadPoolExecutor(1))
jobs: dict[Hashable, Future[Any]] = {}
last_asked: dict[Hashable, float] = {}
lock = RLock()


def result_within(
    seconds: float, function: Callable[..., Result], *arguments: Hashable, lane: str = ""
) -> Result | None:
    """The cached result of a call, or None if it is not ready in time. Ask again to get it.

    Calls of one function queue together, unless they name different lanes.
    """
    results = store.get()
    if results.holds(function, *arguments):
        return results.call(function, *arguments)
    key = (results, key_of(function, *arguments))
    with lock:
        forget_abandoned()
        last_asked[key] = time.monotonic()
        if key not in jobs:
            worker = workers[function.__qualname__, lane, results is SHARED]
            jobs[key] = worker.submit(copy_context().run, results.call, function, *arguments)
        job = jobs[key]
    step_aside()
    if not wait([job], timeout=seconds).done:
        return None
    with lock:
        jobs.pop(key, None)
        last_asked.pop(key, None)
    try:
        return job.result()
    except CancelledError:
        return None


def forget_abandoned() -> None:
    """Drop the jobs for values that a slider only passed through."""
    for key, asked in list(last_asked.items()):
        if time.monotonic() - asked > ABANDONED_AFTER and (jobs[key].done() or jobs[key].cancel()):
            del jobs[key], last_asked[key]
