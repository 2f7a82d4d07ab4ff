"""Who has the processor. All work runs in threads, which take turns between its pieces.

Python threads that compute together spend half their time handing the interpreter to each other.
So brief work runs one task at a time, and long work uses every core only while there is none.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextvars import copy_context
from threading import Condition, Event, Thread
from typing import Any

from knn_core.pieces import Pace, pace

BRIEF = 0.04  # seconds; a task that has had more is long
SLICE = 0.02  # a long task runs this long before another may take its place
LONGEST_DROUGHT = 0.1  # long work gets a piece this often, however much brief work there is
CROWD = 4  # brief tasks waiting
CORES = os.cpu_count() or 1


class Task(Pace):
    """`delay` is how many seconds of later arrivals may go first. A chore waits for all others."""

    def __init__(self, work: Callable[[], Any], delay: float = 0, chore: bool = False) -> None:
        self.work, self.context, self.chore = work, copy_context(), chore
        self.future: Future[Any] = Future()
        self.due = time.monotonic() + delay
        self.used, self.resumed = 0.0, 0.0
        self.started = self.cancelled = False
        self.progress: float | None = None
        self.go = Event()

    def is_brief(self, now: float) -> bool:
        return not self.chore and self.used + (now - self.resumed) * (self in running) < BRIEF

    def start(self) -> "Task":
        with changed:
            waiting.append(self)
            changed.notify()
        return self

    def cancel(self) -> None:
        """It stops at the end of its piece."""
        with changed:
            self.cancelled = True
            if self in waiting:
                waiting.remove(self)
                self.go.set() if self.started else self.future.cancel()

    def run(self) -> None:
        pace.set(self)
        try:
            self.future.set_result(self.work())
        except CancelledError:
            self.future.cancel()
        except Exception as error:
            self.future.set_exception(error)
        finally:
            self.step_aside()

    def between_pieces(self) -> None:
        if not self.cancelled and self.should_pause():
            with changed:
                self.step_aside()
                self.go.clear()
                self.start()
            self.go.wait()
        if self.cancelled:
            raise CancelledError

    def should_pause(self) -> bool:
        now = time.monotonic()
        with changed:
            if self not in running or self.is_brief(now):
                return self not in running
            others_are_brief = any(task.is_brief(now) for task in (*running, *waiting))
            return others_are_brief or (bool(waiting) and now - self.resumed > SLICE)

    def step_aside(self) -> None:
        with changed:
            if self in running:
                running.remove(self)
                self.used += time.monotonic() - self.resumed
                changed.notify()

    def report(self, share: float) -> None:
        self.progress = max(share, self.progress or 0)


waiting: list[Task] = []
running: set[Task] = set()
changed = Condition()


def next_task(now: float, last_long: float) -> Task | None:
    brief = [task for task in waiting if task.is_brief(now)]
    long = [task for task in waiting if not task.is_brief(now)]
    busy = any(task.is_brief(now) for task in running)
    may_run = not (brief or busy) and len(running) < CORES
    # A drought also ends a deadlock, where running tasks wait for a lock that a paused one holds.
    overdue = [task for task in long if task.started and now - last_long > LONGEST_DROUGHT]
    if long and (may_run or (overdue and not busy)):
        return min(long if may_run else overdue, key=lambda task: (task.chore, task.used))
    return None if busy else min(brief, key=lambda task: task.due, default=None)


def dispatch() -> None:
    last_long = time.monotonic()
    with changed:
        while True:
            now = time.monotonic()
            task = next_task(now, last_long)
            if task is None:
                changed.wait(BRIEF / 2 if waiting else None)
                continue
            if not task.is_brief(now):
                last_long = now
            waiting.remove(task)
            running.add(task)
            task.resumed = now
            if task.started:
                task.go.set()
            else:
                task.started = True
                Thread(target=task.context.run, args=[task.run], daemon=True).start()


def is_crowded() -> bool:
    now = time.monotonic()
    with changed:
        return sum(task.is_brief(now) for task in waiting) >= CROWD


Thread(target=dispatch, daemon=True).start()
