"""Lessons run one at a time, in order of arrival.

Python threads that compute together spend half their time handing the interpreter to each other.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Event, Lock

LONGEST_TURN = 0.08  # seconds; a slower run goes on beside the next, so it holds nobody up
CROWD = 4  # visitors waiting


@dataclass(frozen=True)
class Turn:
    begun: Event = field(default_factory=Event)
    over: Event = field(default_factory=Event)


queue: list[Turn] = []
lock = Lock()
current: ContextVar[Turn] = ContextVar("turn")


@contextmanager
def take_turn() -> Iterator[None]:
    mine = Turn()
    with lock:
        ahead = queue[-1:]
        queue.append(mine)
    try:
        for other in ahead:
            other.begun.wait()
            other.over.wait(LONGEST_TURN)
        mine.begun.set()
        current.set(mine)
        yield
    finally:
        mine.begun.set()
        mine.over.set()
        with lock:
            queue.remove(mine)


def step_aside() -> None:
    """Let the next visitor begin, because this one is only waiting."""
    current.get(Turn()).over.set()


def is_crowded() -> bool:
    with lock:
        return sum(not turn.begun.is_set() for turn in queue) >= CROWD
