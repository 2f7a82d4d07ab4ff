"""Long work goes in pieces, so that a host can pause it, stop it, and see how far it is."""

from collections.abc import Iterator, Sequence
from contextvars import ContextVar
from threading import Condition
from typing import TypeVar

Piece = TypeVar("Piece")


class Pace:
    """Lets work run. A host that shares its processor sets `pace` to a subclass."""

    def between_pieces(self) -> None:
        """May wait, or raise an exception to stop the work."""

    def step_aside(self) -> None:
        """The work is about to wait for another thread."""

    def report(self, share: float) -> None:
        """So much of the work is done, from 0 to 1."""


UNHINDERED = Pace()
pace: ContextVar[Pace] = ContextVar("pace", default=UNHINDERED)


def with_progress(pieces: Sequence[Piece]) -> Iterator[Piece]:
    """For the outermost loop of a long job, whose pieces take about equally long."""
    for done, piece in enumerate(pieces):
        pace.get().report(done / len(pieces))
        pace.get().between_pieces()
        yield piece


class PoliteCondition(Condition):
    """For caches: a thread that waits for another's result gives up its turn."""

    def wait(self, timeout: float | None = None) -> bool:
        pace.get().step_aside()
        return super().wait(timeout)
