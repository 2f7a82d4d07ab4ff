"""A screen for p=∞, where ratings and categories make thousands of ties that no floor can part.

The largest gap has no rounding of its own, so these lists are complete as they are. A column with
few values has few gaps: put them in order once, and compare their ranks, in bytes.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from knn_core.arrays import Floats, Ints
from knn_core.batches import CACHE_SIZED, batches
from knn_core.search.selection import first_smallest, nearest_by_count
from knn_core.search.shortlist import Shortlist

FEW_VALUES = 17
GLANCE = 100  # rows that rule most columns out


def few_valued(rows: Floats) -> Ints:
    """The columns that have few values in about `GLANCE` of these rows."""
    in_order = np.sort(rows[:: max(1, len(rows) // GLANCE)], axis=0)
    return np.flatnonzero((in_order[1:] != in_order[:-1]).sum(axis=0) < FEW_VALUES)


def has_few_values(rows: Floats) -> bool:
    return len(few_valued(rows)) == rows.shape[1]


class LargestGapScreen:
    def __init__(self, train: Floats) -> None:
        self.train = train
        self.coded: dict[int, tuple[Floats, NDArray]] = {}  # the values, and which each row has
        for column in few_valued(train).tolist():
            if len(values := np.unique(own := train[:, column].copy())) <= FEW_VALUES:
                self.coded[column] = values, np.searchsorted(values, own).astype(np.uint8)

    def __call__(self, queries: Floats, length: int, p: float) -> Shortlist:
        ranked = [column for column in self.coded if len(set(queries[:, column])) <= FEW_VALUES]
        others = np.setdiff1d(np.arange(queries.shape[1]), ranked)
        train = self.train.take(others, axis=1) if ranked else self.train
        sizes, ranks, lines = self.ranks_of_gaps(queries, ranked)
        rows = np.empty((len(queries), length), dtype=np.intp)
        for batch in batches(len(queries), len(train) * max(16, len(ranked)), 16 * CACHE_SIZED):
            largest = ranks.take(lines[batch], axis=0).max(axis=1, initial=0)
            if len(others):
                gaps = cdist(queries[batch][:, others], train, "chebyshev")
                gaps = np.maximum(gaps, sizes.take(largest), out=gaps) if ranked else gaps
                rows[batch] = first_smallest(gaps, length)
            else:
                rows[batch] = nearest_by_count(largest, len(sizes), length).rows
        return Shortlist(rows, np.full(len(queries), np.inf))

    def ranks_of_gaps(self, queries: Floats, columns: list[int]) -> tuple[Floats, NDArray, Ints]:
        """Every size of gap; each row's rank among those, with a line for each column and value
        that is asked; and each query's lines, as (queries, columns)."""
        gaps: list[tuple[Floats, NDArray]] = []
        lines = np.empty((len(queries), len(columns)), dtype=np.intp)
        for place, column in enumerate(columns):
            values, codes = self.coded[column]
            asked, which = np.unique(queries[:, column], return_inverse=True)
            lines[:, place] = len(gaps) + which
            gaps += [(np.abs(values - value), codes) for value in asked]
        sizes = np.unique(np.concatenate([[0.0], *(own for own, _ in gaps)]))
        ranks = np.empty((len(gaps), len(self.train)), dtype=np.min_scalar_type(len(sizes)))
        for line, (own, codes) in zip(ranks, gaps, strict=True):
            np.searchsorted(sizes, own).astype(ranks.dtype).take(codes, out=line, mode="clip")
        return sizes, ranks, lines
