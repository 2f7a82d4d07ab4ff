"""A screen for few columns: SciPy's k-d tree."""

import numpy as np
from scipy.spatial import KDTree

from knn_core.arrays import Floats
from knn_core.search.shortlist import Shortlist, trusted_floor

LARGEST_P = 16


class TreeScreen:
    def __init__(self, train: Floats) -> None:
        self.tree = KDTree(train, leafsize=16, balanced_tree=False, compact_nodes=False)

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        distances, rows = self.tree.query(queries, length, p=tree_p(p))
        rows[rows == self.tree.n] = 0  # "no such row": a distance overflowed
        return Shortlist(rows, trusted_floor(distances[:, -1], tree_p(p)))


def tree_p(p: float) -> float:
    """High powers overflow in a tree. No distance is below Chebyshev's, so that is a floor too."""
    return p if p <= LARGEST_P else np.inf
