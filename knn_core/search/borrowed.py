"""A screen for any p, borrowed from p=1, 2 or ∞, where no powers need to be taken.

Over n columns, the distance at p is at least n^(1/p - 1/q) times that at a lower power q, and at
least that at ∞. The floor is lower than a screen at p would give, so the list must be longer.
"""

from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Floats
from knn_core.search.shortlist import Screen, Shortlist

NEAR_CHEBYSHEV = 6  # from this p up, the largest gap gives the higher floor


def lender_of(p: float) -> float:
    return 1 if p < 2 else 2 if p < NEAR_CHEBYSHEV else np.inf


@dataclass(frozen=True)
class BorrowedScreen:
    screen: Screen  # for `lender_of(p)`

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        rows, floor = self.screen(queries, length, power := lender_of(p))
        share = min(1, queries.shape[1] ** (1 / p - 1 / power))
        return Shortlist(rows, floor * share * (1 - 1e-9))
