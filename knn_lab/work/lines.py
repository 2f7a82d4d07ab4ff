"""Long jobs of one kind stand in line, and only the first few run.

If they all took turns, each would hold its working memory, and all would finish last. Nobody knows
which jobs are long, so each is tried. One that proves long and finds a full line gives up what it
has not cached, and starts again in its turn. Quick jobs, and other kinds, never wait in that line.
"""

import time
from collections.abc import Callable, Hashable
from contextlib import suppress
from threading import Event, Lock
from typing import TypeVar, cast

from knn_core.pieces import Pace, pace
from knn_lab.work.turns import CORES, Task

Result = TypeVar("Result")

AT_ONCE = min(max(CORES, 2), 4)  # more would only wait for the interpreter
TRIAL = 0.02  # seconds of the processor
LOOK_EVERY = 0.25  # seconds, at the line and at whether anyone still waits

lines: dict[Hashable, list["Place"]] = {}
lock = Lock()


class MustWait(BaseException):
    """Not an `Exception`, which a file's reader might take for a fault in the file."""


def is_full(kind: Hashable, at_once: int) -> bool:
    return len(lines.get(kind, ())) >= at_once


class Place(Pace):
    """Made within a task. Its progress counts the jobs that were ahead of it, too."""

    def __init__(self, kind: Hashable, at_once: int) -> None:
        self.task, self.kind, self.at_once = cast(Task, pace.get()), kind, at_once
        self.began, self.cpu_before = time.monotonic(), time.thread_time()
        self.rounds: int | None = None  # how many had to finish first, once it is in line
        self.called = Event()

    def run(self, work: Callable[[], Result]) -> Result:
        pace.set(self)
        try:
            with suppress(MustWait):
                return work()
            self.wait_until_called()
            return work()
        finally:
            self.leave()

    def between_pieces(self) -> None:
        if self.rounds is None and self.is_long():
            with lock:
                lines.setdefault(self.kind, []).append(self)
                self.rounds = self.ahead()
            if self.rounds:
                raise MustWait
        self.task.between_pieces()

    def is_long(self) -> bool:
        """The processor's clock is slow to read, so the other goes first."""
        return time.monotonic() - self.began > TRIAL < time.thread_time() - self.cpu_before

    def ahead(self) -> int:
        return max(0, lines[self.kind].index(self) + 1 - self.at_once)

    def wait_until_called(self) -> None:
        self.task.step_aside()
        while not (self.called.wait(LOOK_EVERY) or self.task.cancelled):
            self.report(0)
        self.task.between_pieces()

    def leave(self) -> None:
        with lock:
            if self.rounds is not None:
                lines[self.kind].remove(self)
                for place in lines[self.kind][: self.at_once]:
                    place.called.set()
                if not lines[self.kind]:
                    del lines[self.kind]

    def step_aside(self) -> None:
        self.task.step_aside()

    def report(self, share: float) -> None:
        if self.rounds is not None:
            with lock:
                self.task.report((self.rounds - self.ahead() + share) / (self.rounds + 1))
