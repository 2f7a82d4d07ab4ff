"""Slow calls. Each runs once for all who wait for it, and stops when nobody does."""

from collections.abc import Callable, Hashable
from functools import partial
from threading import RLock
from typing import Any

from knn_lab.work import cache
from knn_lab.work.turns import Task

tasks: dict[Hashable, Task] = {}
waiters: dict[Hashable, set[object]] = {}
lock = RLock()


def join(
    waiter: object, function: Callable[..., Any], *arguments: Hashable, chore: bool = False
) -> tuple[Hashable, Task]:
    """The job's key and task. It holds its result, or its error, until all its waiters leave."""
    key = cache.key_of(function, *arguments)
    with lock:
        if key not in tasks:
            work = partial(cache.call, function, *arguments)
            # It takes over the turn of the lesson that asks, so it goes before later arrivals.
            tasks[key], waiters[key] = Task(work, delay=-60, chore=chore).start(), set()
        tasks[key].chore &= chore
        waiters[key].add(waiter)
        return key, tasks[key]


def leave(waiter: object, key: Hashable) -> None:
    with lock:
        waiters[key].discard(waiter)
        if not waiters[key]:
            del waiters[key]
            tasks.pop(key).cancel()
