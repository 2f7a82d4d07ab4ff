"""Work through many rows a few at a time, so that memory never holds rows × rows."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from knn_core.pieces import pace

CACHE_SIZED = 65_536  # numbers that stay in the processor's cache between two NumPy calls


def batches(n_rows: int, numbers_per_row: int, limit: int = CACHE_SIZED) -> Iterator[slice]:
    """Slices of about `limit` numbers each, and at least one row."""
    step = max(1, limit // max(1, numbers_per_row))
    for start in range(0, n_rows, step):
        pace.get().between_pieces()
        yield slice(start, start + step)


@contextmanager
def unbuffered() -> Iterator[None]:
    """NumPy copies rows shorter than its buffer before it broadcasts, at thrice the cost."""
    with np.errstate():  # puts the buffer's size back, and is private to this thread
        np.setbufsize(512)
        yield
