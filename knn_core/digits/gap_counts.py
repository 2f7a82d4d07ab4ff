"""One search serves every p, when the features are small whole numbers.

Σ |aᵢ - bᵢ|^p then depends only on how many of the gaps are at least 1, at least 2, and so on.
Count those once, keep the rows that could be among the nearest at some p, and a new p costs a few
multiplications. The result is that of `neighbors.plain_search`.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from knn_core.arrays import Bools, Bytes, Floats, Ints
from knn_core.neighbors import Neighbors
from knn_core.search.selection import nearest_of

MAX_FINITE_P = 100
LADDER = np.array([1, 1.3, 1.7, 2.2, 2.8, 3.6, 4.8, 6.5, 9, 14, 22, 40, MAX_FINITE_P])[:, None]


class Contenders(NamedTuple):
    """For each query, the training rows that could be among its k nearest at any p."""

    k: int
    rows: Ints  # (queries, places); spare places hold a row past the last
    counts: Bytes  # (gap sizes, queries, places), with spare places as far away as can be

    def nearest(self, p: float) -> Neighbors:
        if p == np.inf:
            return nearest_of(self.rows, largest_gaps(self.counts).astype(float), self.k)
        terms = map(np.multiply, self.counts, rises(len(self.counts), p))
        sums, rows = nearest_of(self.rows, reduce(np.add, terms), self.k)
        return Neighbors(sums ** (1 / p), rows)


class GapCounter:
    """Training rows of at most 254 whole numbers, each from 0 to `largest`."""

    def __init__(self, train: Bytes, largest: int) -> None:
        self.columns = train.T.astype(np.int8, order="C")
        self.largest = largest

    def contenders(self, queries: Bytes, k: int) -> Contenders:
        kept = []
        for counts in map(self.count_gaps, queries):
            near = np.flatnonzero(self.could_be_near(counts, k))
            kept.append((near, counts[:, near]))
        places = max(len(near) for near, _ in kept)
        rows = np.full((len(queries), places), self.columns.shape[1])
        padded = np.full((self.largest, *rows.shape), 255, dtype=np.uint8)
        for place, (near, counts) in enumerate(kept):
            rows[place, : len(near)], padded[:, place, : len(near)] = near, counts
        return Contenders(k, rows, padded)

    def count_gaps(self, query: Bytes) -> Bytes:
        """(gap sizes, training rows): place g counts the gaps that are larger than g."""
        # A middling value is far from no other, so the large sizes need only some of the columns.
        widest = np.maximum(query, self.largest - query)
        order = np.argsort(widest)[::-1]
        gaps = self.columns[order]
        gaps -= query[order, None].astype(np.int8)
        np.abs(gaps, out=gaps)
        larger = (gaps[: (widest > size).sum()] > size for size in range(self.largest))
        return np.array([each.view(np.uint8).sum(axis=0, dtype=np.uint8) for each in larger])

    def could_be_near(self, counts: Bytes, k: int) -> Bools:
        """As p grows, the distance only falls and (mean of gap^p)^(1/p) only rises.

        Both put the rows in the same order. So a row is out for every p between two rungs of the
        ladder if, by either measure, its best there is beyond the k-th row's worst.
        """
        n, low, high = len(self.columns), LADDER[:-1], LADDER[1:]
        sums = rises(self.largest, LADDER) @ counts.astype(float)
        kth = np.partition(sums, k - 1, axis=1)[:, [k - 1]] * (1 + 1e-9)
        by_distance = sums[1:] <= kth[:-1] ** (high / low)
        by_mean = sums[:-1] <= n * (kth[1:] / n) ** (low / high)
        keep = (by_distance & by_mean).any(axis=0)
        keep[np.argsort(largest_gaps(counts), kind="stable")[:k]] = True  # the nearest at p=∞
        return keep


def rises(largest_gap: int, p: float | Floats) -> Floats:
    """1^p - 0^p, 2^p - 1^p, ...: a gap of g adds the first g of these, which make g^p."""
    return np.diff(np.arange(largest_gap + 1.0) ** p)


def largest_gaps(counts: Bytes) -> Bytes:
    return (counts > 0).sum(axis=0, dtype=np.uint8)
