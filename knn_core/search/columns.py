"""A screen for any p: add up |gap|^p in single precision, a column at a time."""

import numpy as np

from knn_core.arrays import Floats
from knn_core.batches import batches
from knn_core.search.float32 import EPSILON, HUGE, TINY, Frame, Singles, raise_to
from knn_core.search.selection import smallest
from knn_core.search.shortlist import Shortlist

LARGEST_P = 32
PIECE_GAPS = 2_000_000


class ColumnScreen:
    def __init__(self, train: Floats) -> None:
        self.frame = Frame.around(train)
        self.columns = self.frame.write(train, np.empty(train.shape, np.float32, order="F")).T

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        # High powers overflow, but no distance is below Chebyshev's, so that is a floor too.
        p = p if p <= LARGEST_P else np.inf
        n_columns, n_rows = self.columns.shape
        moved = self.frame.write(queries, np.empty(queries.shape, np.float32))
        found = Shortlist(np.empty((len(queries), length), dtype=np.intp), np.empty(len(queries)))
        for batch in batches(len(queries), n_rows):
            found.rows[batch], found.floor[batch] = smallest(self.totals(moved[batch], p), length)
        total = (found.floor.clip(max=HUGE) - n_columns * TINY).clip(0)
        distance = total if p == np.inf else total ** (1 / p)
        # Take off the most that rounding can have added: to the sum, and to the rows themselves.
        distance *= 1 - 1e-4 - n_columns * EPSILON
        distance -= 2 * EPSILON * np.abs(moved).sum(axis=1)
        return Shortlist(found.rows, distance * self.frame.unit)

    def totals(self, queries: Singles, p: float) -> Singles:
        combine = np.maximum if p == np.inf else np.add
        totals = np.zeros((len(queries), self.columns.shape[1]), dtype=np.float32)
        gaps = np.empty_like(totals)
        with np.errstate(over="ignore"):
            for part in batches(len(self.columns), totals.size, PIECE_GAPS):
                for ours, theirs in zip(self.columns[part], queries.T[part], strict=True):
                    np.subtract(ours, theirs[:, None], out=gaps)
                    combine(totals, raise_to(np.abs(gaps, out=gaps), p), out=totals)
        return totals
