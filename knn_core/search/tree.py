"""A screen for few columns: SciPy's k-d tree."""

import numpy as np
from scipy.spatial import KDTree

from knn_core.arrays import Floats
from knn_core.batches import batches
from knn_core.neighbors import Neighbors
from knn_core.search.shortlist import Shortlist, trusted_floor

LARGEST_P = 16
NODE_BYTES = 72
PIECE_GAPS = 4_000_000
POWER_COST = 10  # a gap costs about this much more when it is raised to a general power


class TreeScreen:
    def __init__(self, train: Floats) -> None:
        self.tree = KDTree(train, leafsize=16, balanced_tree=False, compact_nodes=False)

    @property
    def nbytes(self) -> int:
        """Beside the training rows, which it shares."""
        return self.tree.indices.nbytes + NODE_BYTES * self.tree.size

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        distances, rows = Neighbors.empty(len(queries), length)
        visited = min(self.tree.n, length * 2**self.tree.m)  # roughly, for one query
        gaps = visited * self.tree.m * (1 if tree_p(p) in (1, 2, np.inf) else POWER_COST)
        for batch in batches(len(queries), gaps, PIECE_GAPS):
            distances[batch], rows[batch] = self.tree.query(queries[batch], length, p=tree_p(p))
        rows[rows == self.tree.n] = 0  # "no such row": a distance overflowed
        return Shortlist(rows, trusted_floor(distances[:, -1], tree_p(p)))


def tree_p(p: float) -> float:
    """High powers overflow in a tree. No distance is below Chebyshev's, so that is a floor too."""
    return p if p <= LARGEST_P else np.inf
