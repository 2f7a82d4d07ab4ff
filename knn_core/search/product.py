"""A screen for p=2: |q - t|² = |q|² + |t|² - 2 q·t, and q·t is one matrix product."""

import numpy as np

from knn_core.arrays import Floats
from knn_core.batches import CACHE_SIZED, batches
from knn_core.search.float32 import EPSILON, TINY, Frame, Singles
from knn_core.search.selection import smallest
from knn_core.search.shortlist import Shortlist

QUERIES_AT_ONCE = 96  # with fewer, the product spends its time reading the training rows
MAX_ESTIMATES = 8_000_000  # held at one time


class ProductScreen:
    def __init__(self, train: Floats) -> None:
        self.frame = Frame.around(train)
        self.train = self.extended(train)

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        factors = self.extended(queries)  # to (-2q, 1, |q|²), which meets (t, |t|², 1)
        factors[:, :-2] *= -2
        factors[:, -2:] = factors[:, [-1, -2]]
        found = Shortlist(np.empty((len(queries), length), dtype=np.intp), np.empty(len(queries)))
        limit = min(QUERIES_AT_ONCE * len(self.train) + CACHE_SIZED, MAX_ESTIMATES)
        for batch in batches(len(queries), len(self.train), limit):
            found.rows[batch], found.floor[batch] = smallest(factors[batch] @ self.train.T, length)
        squared_floor = found.floor - TINY * factors.shape[1]
        return Shortlist(found.rows, np.sqrt(squared_floor.clip(0)) * self.frame.unit)

    def extended(self, rows: Floats) -> Singles:
        """Each row t as (t, |t|², 1)."""
        n_rows, n_columns = rows.shape
        extended = np.empty((n_rows, n_columns + 2), dtype=np.float32)
        moved = self.frame.write(rows, extended[:, :-2])
        # The subtraction cancels digits. Taking off the most that it can lose keeps a floor.
        worst_rounding = 2 * (n_columns + 4) * EPSILON
        extended[:, -2] = np.einsum("ij,ij->i", moved, moved) * (1 - worst_rounding)
        extended[:, -1] = 1
        return extended
