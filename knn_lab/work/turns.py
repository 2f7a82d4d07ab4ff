"""Who has the processor. All work runs in threads, which take turns between its pieces.

Python threads that compute together spend half their time handing the interpreter to each other.
So brief work runs one task at a time, and long work uses every core only while there is none.
"""

import os
import time
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextvars import copy_context
from itertools import islice
from operator import attrgetter
from queue import SimpleQueue
from threading import Condition, Event, Semaphore, Thread
from traceback import clear_frames
from typing import Any

from knn_core.pieces import Pace, pace

BRIEF = 0.04  # seconds of the processor; a task that has had more is long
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
        self.began = self.spent = 0.0  # processor seconds, kept up only while it is brief
        self.started = self.cancelled = False
        self.progress: float | None = None
        self.go = Event()

    @property
    def is_brief(self) -> bool:
        """By processor time, so that a busy machine does not make a whole class's requests long."""
        return not self.chore and self.spent < BRIEF

    def holds_turn(self, now: float) -> bool:
        """A running task that reaches no end of a piece loses it. The more that run, the later,
        or each one let in would slow the rest, and let in more."""
        return self.is_brief and now - self.resumed < BRIEF * len(running)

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
        self.began = time.thread_time()
        try:
            self.future.set_result(self.work())
        except CancelledError:
            self.future.cancel()
        except Exception as error:
            clear_frames(error.__traceback__)  # or the error would keep their arrays alive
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
        if self.is_brief and self.used + now - self.resumed >= BRIEF:  # this clock is slow to read
            self.spent = time.thread_time() - self.began
        with changed:
            if self not in running or self.is_brief:
                return self not in running
            if any(task.holds_turn(now) for task in running):
                return True
            is_up = now - self.resumed > SLICE
            return any(is_up or task.is_brief for task in waiting)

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
handed: SimpleQueue[Task] = SimpleQueue()
idle = Semaphore(0)  # threads that wait for `handed`


def next_task(now: float, last_long: float) -> Task | None:
    if any(task.holds_turn(now) for task in running):
        return None
    brief: list[Task] = []
    long: list[Task] = []
    for task in waiting:  # this runs for each request of a crowd, so it calls nothing
        (long if task.chore or task.spent >= BRIEF else brief).append(task)
    may_run = not brief and len(running) < CORES
    # A drought also ends a deadlock, where running tasks wait for a lock that a paused one holds.
    overdue = [task for task in long if task.started and now - last_long > LONGEST_DROUGHT]
    if long and (may_run or overdue):
        return min(long if may_run else overdue, key=lambda task: (task.chore, task.used))
    return min(brief, key=attrgetter("due"), default=None)


def hand_to_thread(task: Task) -> None:
    """Threads are used again: a new one costs a hand-off, and memory that must be paged in."""
    if not idle.acquire(blocking=False):
        Thread(target=serve, daemon=True).start()
    handed.put(task)


def serve() -> None:
    while True:
        task = handed.get()
        task.context.run(task.run)
        del task.context, task.work, task  # or they would keep its arguments and result alive
        idle.release()


def dispatch() -> None:
    last_long = time.monotonic()
    with changed:
        while True:
            now = time.monotonic()
            task = next_task(now, last_long)
            if task is None:
                changed.wait(BRIEF / 2 if waiting else None)
                continue
            if not task.is_brief:
                last_long = now
            waiting.remove(task)
            running.add(task)
            task.resumed = now
            if task.started:
                task.go.set()
            else:
                task.started = True
                hand_to_thread(task)


def is_crowded() -> bool:
    with changed:
        return len([*islice((task for task in waiting if task.is_brief), CROWD)]) == CROWD


Thread(target=dispatch, daemon=True).start()
