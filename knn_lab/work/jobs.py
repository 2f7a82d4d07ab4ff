"""Slow calls. Each runs once for all who wait for it, and stops when nobody does."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import partial
from threading import RLock
from typing import Any

from knn_lab.work import cache, lines
from knn_lab.work.sizes import Record
from knn_lab.work.turns import Task

FIRST, LAST = -60, 1  # a task's delays


@dataclass
class Job:
    task: Task
    arguments: Record
    waiters: set[object] = field(default_factory=set)


jobs: dict[Hashable, Job] = {}
lock = RLock()


def join(
    waiter: object, function: Callable[..., Any], *arguments: Hashable, at_once: int = lines.AT_ONCE
) -> tuple[Hashable, Task]:
    """The job's key and task. It holds its result, or its error, until all its waiters leave."""
    key = cache.key_of(function, *arguments)
    with lock:
        if key not in jobs:
            jobs[key] = start(function, arguments, at_once)
        jobs[key].waiters.add(waiter)
        return key, jobs[key].task


def start(function: Callable[..., Any], arguments: tuple[Hashable, ...], at_once: int) -> Job:
    held = cache.pin(arguments)  # the view must find the same ones again, to ask for this job
    kind = cache.uncached(function), held.whole_size().bit_length() // 2

    def work() -> Any:
        return lines.Place(kind, at_once).run(partial(cache.call, function, *arguments))

    # It takes over the turn of the lesson that asks, unless it is likely to end up in line.
    task = Task(work, delay=LAST if lines.is_full(kind, at_once) else FIRST)
    return Job(task.start(), held)


def leave(waiter: object, key: Hashable) -> None:
    with lock:
        jobs[key].waiters.discard(waiter)
        if not jobs[key].waiters:
            job = jobs.pop(key)
            job.task.cancel()
            cache.unpin(job.arguments)
