"""A screen for small jobs: SciPy's table of all distances, which needs no setting up."""

import numpy as np
from scipy.spatial.distance import cdist

from knn_core.arrays import Floats
from knn_core.search.selection import smallest
from knn_core.search.shortlist import Shortlist, trusted_floor

METRICS = {1: "cityblock", 2: "euclidean", np.inf: "chebyshev"}


class DirectScreen:
    def __init__(self, train: Floats) -> None:
        self.train = train

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        rows, last = smallest(cdist(queries, self.train, METRICS[p]), length)
        return Shortlist(rows, trusted_floor(last, p))
