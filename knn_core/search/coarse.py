"""A screen for p=∞: the largest gap in 16-bit whole numbers, twice as fast as in floats."""

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.batches import CACHE_SIZED, batches
from knn_core.search.columns import PIECE_GAPS
from knn_core.search.float32 import Frame
from knn_core.search.selection import smallest
from knn_core.search.shortlist import Shortlist

STEPS = 2_000  # to the frame's unit
FARTHEST = 16_000  # steps, so that a gap fits too. The limit only shortens gaps


class CoarseScreen:
    def __init__(self, train: Floats) -> None:
        self.frame = Frame.around(train)
        self.columns = self.in_steps(train)

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        n_columns, n_rows = self.columns.shape
        asked = self.in_steps(queries)
        found = Shortlist(np.empty((len(queries), length), dtype=np.intp), np.empty(len(queries)))
        for batch in batches(len(queries), n_rows, 2 * CACHE_SIZED):
            largest = np.zeros((len(queries[batch]), n_rows), dtype=np.int16)
            gaps = np.empty_like(largest)
            for part in batches(n_columns, largest.size, 4 * PIECE_GAPS):
                for ours, theirs in zip(self.columns[part], asked[part, batch], strict=True):
                    np.subtract(ours, theirs[:, None], out=gaps)
                    np.maximum(largest, np.abs(gaps, out=gaps), out=largest)
            found.rows[batch], found.floor[batch] = smallest(largest.astype(np.float32), length)
        # Each end of a gap was rounded by half a step, and by float32 before that.
        return Shortlist(found.rows, (found.floor - 1.1) / STEPS * self.frame.unit)

    def in_steps(self, rows: Floats) -> NDArray[np.int16]:
        """As (columns, rows)."""
        steps = np.empty(rows.shape[::-1], dtype=np.int16)
        for batch in batches(*rows.shape):
            moved = self.frame.write(rows[batch], np.empty(rows[batch].shape, np.float32))
            steps[:, batch] = np.rint(moved * STEPS).clip(-FARTHEST, FARTHEST).T
        return steps
