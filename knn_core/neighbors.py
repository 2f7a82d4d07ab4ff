"""Steps 2 and 3: sort the training rows by distance, and take the first k."""

from typing import NamedTuple

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.distance import minkowski


class Neighbors(NamedTuple):
    """Each query's nearest training rows, nearest first. Both arrays are (queries, k)."""

    distances: Floats
    rows: Ints

    @classmethod
    def empty(cls, n_queries: int, k: int) -> "Neighbors":
        return cls(np.empty((n_queries, k)), np.empty((n_queries, k), dtype=np.intp))

    def first(self, k: int) -> "Neighbors":
        return Neighbors(self.distances[:, :k], self.rows[:, :k])

    def tied_with_next(self) -> Bools:
        """Where the next neighbour is just as near, so that only row order chose between them."""
        return np.diff(self.distances, append=np.inf) == 0

    def put(self, queries: Ints | slice, found: "Neighbors") -> None:
        self.distances[queries], self.rows[queries] = found


def take_nearest(distances: Floats, k: int) -> Neighbors:
    """The k smallest of (queries, training rows) distances."""
    # A stable sort puts the earlier training row first where distances are equal.
    rows = np.argsort(distances, axis=1, kind="stable")[:, :k]
    return Neighbors(np.take_along_axis(distances, rows, axis=1), rows)


def plain_search(train: Floats, queries: Floats, k: int, p: float = 2) -> Neighbors:
    """The textbook search. Everything in `search/` is a faster way to this same result."""
    distances = np.array([minkowski(train, query, p) for query in queries])
    return take_nearest(distances, k)
