"""Screens for p=1 and p=∞: gaps in 16-bit whole numbers, twice as fast as in floats."""

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.batches import CACHE_SIZED, batches
from knn_core.search.columns import PIECE_GAPS
from knn_core.search.float32 import EPSILON, Frame, Singles
from knn_core.search.selection import smallest
from knn_core.search.shortlist import Shortlist

Steps = NDArray[np.int16]

ROUNDING = 1.1  # steps: each end of a gap was rounded by half a step, and by float32 before that


class CoarseScreen:
    def __init__(self, train: Floats, p: float) -> None:
        self.frame = Frame.around(train)
        # Steps to the frame's unit, and the most: that limit only shortens gaps.
        self.steps, self.farthest = (500, 2_000) if p == 1 else (2_000, 16_000)
        self.rounding: float = ROUNDING * (train.shape[1] if p == 1 else 1)
        self.columns = self.in_steps(train)

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        n_rows, asked = self.columns.shape[1], self.in_steps(queries)
        found = Shortlist(np.empty((len(queries), length), dtype=np.intp), np.empty(len(queries)))
        for batch in batches(len(queries), n_rows, 2 * CACHE_SIZED):
            totals = self.totals(asked[:, batch], p)
            found.rows[batch], found.floor[batch] = smallest(totals, length)
        floor = found.floor * (1 - len(asked) * EPSILON) - self.rounding
        return Shortlist(found.rows, floor / self.steps * self.frame.unit)

    def totals(self, asked: Steps, p: float) -> Singles:
        combine = np.add if p == 1 else np.maximum
        totals = np.zeros((asked.shape[1], self.columns.shape[1]), dtype=np.float32)
        gaps = np.empty(totals.shape, dtype=np.int16)
        fit = 2**16 // (2 * self.farthest + 1) if p == 1 else len(asked)  # in one sum
        for part in batches(len(asked), totals.size, min(fit * totals.size, 4 * PIECE_GAPS)):
            so_far = np.zeros(totals.shape, dtype=np.uint16)
            for ours, theirs in zip(self.columns[part], asked[part], strict=True):
                np.subtract(ours, theirs[:, None], out=gaps)
                combine(so_far, np.abs(gaps, out=gaps).view(np.uint16), out=so_far)
            combine(totals, so_far, out=totals)
        return totals

    def in_steps(self, rows: Floats) -> Steps:
        """As (columns, rows)."""
        steps = np.empty(rows.shape[::-1], dtype=np.int16)
        for batch in batches(*rows.shape):
            moved = self.frame.write(rows[batch], np.empty(rows[batch].shape, np.float32))
            steps[:, batch] = np.rint(moved * self.steps).clip(-self.farthest, self.farthest).T
        return steps
