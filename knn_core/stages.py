"""One progress bar for work that has several stages."""

from collections.abc import Iterator
from contextlib import contextmanager

from knn_core.pieces import Pace, pace


class Stage(Pace):
    def __init__(self, whole: Pace, start: float, end: float) -> None:
        self.whole, self.start, self.end = whole, start, end

    def between_pieces(self) -> None:
        self.whole.between_pieces()

    def step_aside(self) -> None:
        self.whole.step_aside()

    def report(self, share: float) -> None:
        self.whole.report(self.start + share * (self.end - self.start))


@contextmanager
def stage(start: float, end: float) -> Iterator[None]:
    """Progress that is reported inside moves the whole from `start` to `end`."""
    token = pace.set(Stage(pace.get(), start, end))
    try:
        yield
    finally:
        pace.reset(token)
    pace.get().report(end)
