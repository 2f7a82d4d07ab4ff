"""A screen for few columns: SciPy's k-d tree."""

import numpy as np
from scipy.spatial import KDTree

from knn_core.arrays import Floats
from knn_core.search.shortlist import Shortlist

LARGEST_P = 16


class TreeScreen:
    def __init__(self, train: Floats) -> None:
        self.tree = KDTree(train, leafsize=16, balanced_tree=False, compact_nodes=False)

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        # High powers overflow, but no distance is below Chebyshev's, so that is a floor too.
        tree_p = p if p <= LARGEST_P else np.inf
        distances, rows = self.tree.query(queries, length, p=tree_p)
        last = distances[:, -1]
        with np.errstate(divide="ignore"):
            in_range = np.abs(np.log10(last)) * min(tree_p, LARGEST_P) < 250
        floor = np.where(in_range, last * (1 - 1e-9), 0)
        return Shortlist(np.minimum(rows, self.tree.n - 1), floor)  # row n means "overflowed"
