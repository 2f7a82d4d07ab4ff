"""A screen for p=2: |q - t|² = |q|² + |t|² - 2 q·t, and q·t is one matrix product."""

import numpy as np

from knn_core.arrays import Floats
from knn_core.batches import batches
from knn_core.search.float32 import EPSILON, MAX_ESTIMATES, TINY, Frame, Singles, smallest
from knn_core.search.shortlist import Shortlist


class ProductScreen:
    def __init__(self, train: Floats) -> None:
        self.frame = Frame.around(train)
        self.train = self.with_squares(train)

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        factors = self.with_squares(queries)
        squares = factors[:, -1].astype(float)
        factors *= -2
        factors[:, -1] = 1  # picks up |t|² from the last column of `train`
        found = Shortlist(np.empty((len(queries), length), dtype=np.intp), np.empty(len(queries)))
        for batch in batches(len(queries), len(self.train), MAX_ESTIMATES):
            found.rows[batch], found.floor[batch] = smallest(factors[batch] @ self.train.T, length)
        squared_floor = found.floor + squares - TINY * factors.shape[1]
        return Shortlist(found.rows, np.sqrt(squared_floor.clip(0)) * self.frame.unit)

    def with_squares(self, rows: Floats) -> Singles:
        """The rows, then a column of their squared lengths."""
        n_rows, n_columns = rows.shape
        extended = np.empty((n_rows, n_columns + 1), dtype=np.float32)
        moved = self.frame.write(rows, extended[:, :-1])
        # The subtraction cancels digits. Taking off the most that it can lose keeps a floor.
        worst_rounding = 2 * (n_columns + 4) * EPSILON
        extended[:, -1] = np.einsum("ij,ij->i", moved, moved) * (1 - worst_rounding)
        return extended
