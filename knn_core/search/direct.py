"""Screens from SciPy's table of all distances, which needs no setting up."""

import numpy as np
from scipy.spatial.distance import cdist

from knn_core.arrays import Floats
from knn_core.batches import batches
from knn_core.search.selection import first_smallest, smallest
from knn_core.search.shortlist import Shortlist, trusted_floor

METRICS: dict[float, str] = {1: "cityblock", 2: "euclidean"}


class DirectScreen:
    """For small jobs."""

    def __init__(self, train: Floats) -> None:
        self.train = train

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        rows, last = smallest(cdist(queries, self.train, METRICS[p]), length)
        return Shortlist(rows, trusted_floor(last, p))


class LargestGapScreen:
    """For p=∞, where whole numbers make thousands of ties that no floor can part.

    The largest gap has no rounding of its own, so this list is complete as it is.
    """

    def __init__(self, train: Floats) -> None:
        self.train = train

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        rows = np.empty((len(queries), length), dtype=np.intp)
        for batch in batches(len(queries), len(self.train)):
            rows[batch] = first_smallest(cdist(queries[batch], self.train, "chebyshev"), length)
        return Shortlist(rows, np.full(len(queries), np.inf))
