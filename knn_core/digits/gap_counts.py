"""One search serves a whole band of p, when the features are small whole numbers.

Σ |aᵢ - bᵢ|^p then depends only on how many of the gaps are at least 1, at least 2, and so on.
A screen's sum at one power rules out most rows. Count the gaps of the others once, keep those that
could be among the nearest somewhere in the band, and a new p costs a few multiplications. The
result is that of `neighbors.plain_search`.
"""

from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bools, Bytes, Floats, Ints
from knn_core.batches import CACHE_SIZED, batches
from knn_core.digits.screens import LargestGaps, ManhattanSums, ProductSums
from knn_core.keeping import kept
from knn_core.neighbors import Neighbors
from knn_core.pieces import pace
from knn_core.search.selection import nearest_of, smallest

MAX_FINITE_P = 100
ROUNDING = 1 + 1e-9
QUERIES_AT_ONCE = 64
WORTH_KEEPING = 2_000  # rows; a visitor's own digits are fewer
WIDEST_GAP_TELLS = 7  # from this p up, one wide gap rules out many rows


class Band(NamedTuple):
    power: int  # of the screen
    ladder: tuple[float, ...]  # from the band's lowest p to its highest


BANDS = (
    Band(2, (1.7, 2, 2.3, 2.6, 3)),  # first, so that it takes both its ends
    Band(1, (1, 1.15, 1.3, 1.5, 1.7)),
    Band(2, (3, 3.5, 4)),
    Band(4, (4, 5, 6, 7)),
    Band(2, (7, 8.3, 10)),
    Band(2, (10, 14, 22, 40, MAX_FINITE_P)),
)


def band_of(p: float) -> Band:
    return next(band for band in BANDS if band.ladder[0] <= p <= band.ladder[-1])


class Contenders(NamedTuple):
    """For each query, the training rows that could be among its k nearest at a p of one band."""

    k: int
    rows: NDArray  # (queries, places); spare places hold a row past the last
    counts: Bytes  # (gap sizes, queries, places), with spare places as far away as can be

    def nearest(self, p: float) -> Neighbors:
        terms = map(np.multiply, self.counts, rises(len(self.counts), p))
        sums, rows = nearest_of(self.rows, reduce(np.add, terms), self.k)
        return Neighbors(sums ** (1 / p), rows.astype(np.intp))


class GapCounter:
    """Training rows of at most 254 whole numbers, each from 0 to `largest`, which is at most 10."""

    def __init__(self, train: Bytes, largest: int) -> None:
        self.train, self.largest = train, largest

    def table(self, power: float) -> Any:
        """The screen for this power: 1, 2, 4 or ∞."""
        return (kept_table if len(self.train) >= WORTH_KEEPING else new_table)(self, power)

    def nearest(self, queries: Bytes, k: int, p: float) -> Neighbors:
        if p == np.inf:
            return self.table(p).nearest(queries, k)
        return self.contenders(queries, k, Band(band_of(p).power, (p, p))).nearest(p)

    def contenders(self, queries: Bytes, k: int, band: Band) -> Contenders:
        ladder = np.array(band.ladder, dtype=float)[:, None]
        steps, found = rises(self.largest, ladder), []
        for batch in batches(len(queries), 1, QUERIES_AT_ONCE):
            for query, rows in self.screened(queries[batch], k, band):
                counts = self.count_gaps(query, rows)
                near = self.could_be_near(steps @ counts, k, ladder)
                found.append((rows[near], counts[:, near]))
        places = max(len(rows) for rows, _ in found)
        listed = np.full((len(queries), places), len(self.train), dtype=np.int32)
        padded = np.full((self.largest, *listed.shape), 255, dtype=np.uint8)
        for place, (rows, counts) in enumerate(found):
            listed[place, : len(rows)], padded[:, place, : len(rows)] = rows, counts
        return Contenders(k, listed, padded)

    def screened(self, queries: Bytes, k: int, band: Band) -> Iterator[tuple[Bytes, Ints]]:
        """Each query, with the rows that the screens cannot rule out."""
        sums = self.table(band.power)(queries)
        largest_gaps = band.ladder[0] >= WIDEST_GAP_TELLS and self.table(np.inf)
        for few in batches(len(sums), len(self.train), 8 * CACHE_SIZED):
            limits = self.limits(queries[few], sums[few], k, band)
            for query, own_sums, limit, gap in zip(queries[few], sums[few], *limits, strict=True):
                pace.get().between_pieces()
                possible = own_sums <= limit
                if largest_gaps:
                    possible &= largest_gaps.within(query, gap)
                yield query, np.flatnonzero(possible)

    def limits(self, queries: Bytes, sums: NDArray, k: int, band: Band) -> tuple[NDArray, Ints]:
        """The largest screen sum and gap that a neighbour can have, by a few likely rows."""
        n, low, high = self.train.shape[1], band.ladder[0], band.ladder[-1]
        likely, _ = smallest(sums.astype(np.float32), min(2 * k, len(self.train)))
        counts = self.count_gaps(queries[:, None], likely)

        def kth(p: float) -> Floats:
            return np.partition(np.tensordot(rises(self.largest, p), counts, 1), k - 1)[:, k - 1]

        # From the screen's power up, a sum at p is least when the gaps are all about equal.
        sizes, top = np.arange(self.largest + 1.0), max(high, band.power)
        limits = n * np.interp(kth(top) / n, sizes**top, sizes**band.power)
        if low < band.power:  # below it, when they are all as large as can be
            limits = np.maximum(limits, kth(low) * self.largest ** (band.power - low))
        widest = kth(low) ** (1 / low)
        return (limits * ROUNDING).astype(sums.dtype), (widest * ROUNDING).astype(np.intp)

    def count_gaps(self, queries: Bytes, rows: NDArray) -> Bytes:
        """(gap sizes, *rows.shape): place g counts the gaps that are larger than g."""
        gaps = self.train.take(rows, axis=0)
        gaps -= queries
        gaps = np.abs(gaps.view(np.int8))
        counts = np.zeros((self.largest, *rows.shape), dtype=np.uint8)
        for size in range(gaps.max()):
            np.einsum("...i->...", (gaps > size).view(np.uint8), out=counts[size])
        return counts

    def could_be_near(self, sums: Floats, k: int, ladder: Floats) -> Bools:
        """As p grows, the distance only falls and (mean of gap^p)^(1/p) only rises.

        Both put the rows in the same order. So a row is out for every p between two rungs of the
        ladder if, by either measure, its best there is beyond the k-th row's worst.
        """
        n, low, high = self.train.shape[1], ladder[:-1], ladder[1:]
        kth = np.partition(sums, k - 1, axis=1)[:, k - 1 : k] * ROUNDING
        by_distance = sums[1:] <= kth[:-1] ** (high / low)
        by_mean = sums[:-1] <= n * (kth[1:] / n) ** (low / high)
        return (by_distance & by_mean).any(axis=0)


def new_table(counter: GapCounter, power: float) -> ManhattanSums | ProductSums | LargestGaps:
    if power == 1:
        return ManhattanSums(counter.train, counter.largest)
    if power == np.inf:
        return LargestGaps(counter.train, counter.largest)
    return ProductSums(counter.train, counter.largest, int(power))


kept_table = kept(8)(new_table)


def rises(largest_gap: int, p: float | Floats) -> Floats:
    """1^p - 0^p, 2^p - 1^p, ...: a gap of g adds the first g of these, which make g^p."""
    return np.diff(np.arange(largest_gap + 1.0) ** p)
