"""A screen for few columns: SciPy's k-d tree."""

import numpy as np
from scipy.spatial import KDTree

from knn_core.arrays import Floats, Ints
from knn_core.search.shortlist import Shortlist

LARGEST_P = 16


class TreeScreen:
    def __init__(self, train: Floats) -> None:
        self.tree = KDTree(train, leafsize=16, balanced_tree=False, compact_nodes=False)

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        distances, rows = self.tree.query(queries, length, p=tree_p(p))
        return tree_shortlist(distances, rows % self.tree.n, p)  # row n stands for an overflow


def tree_p(p: float) -> float:
    """High powers overflow in a tree. No distance is below Chebyshev's, so that is a floor too."""
    return p if p <= LARGEST_P else np.inf


def tree_shortlist(distances: Floats, rows: Ints, p: float) -> Shortlist:
    """A tree's answer, trusted only where its powers were well inside a float's range."""
    last = distances[:, -1]
    limit = 1e250 ** (1 / p if p <= LARGEST_P else 1)
    return Shortlist(rows, np.where((1 / limit < last) & (last < limit), last * (1 - 1e-9), 0))
