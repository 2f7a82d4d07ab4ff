"""Quick, exact measures of every training row, when the features are small whole numbers."""

from math import comb

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bools, Bytes
from knn_core.batches import batches
from knn_core.neighbors import Neighbors

PRODUCT_PIECE = 300_000_000  # multiplications: a few milliseconds
BLOCK = 2048  # rows that stay in the processor's cache


class ProductSums:
    """Σ (q - t)^power for an even power. Multiplied out, it is one matrix product.

    About the middle value, every term is a whole number that a float32 holds exactly.
    """

    def __init__(self, train: Bytes, largest: int, power: int) -> None:
        self.middle, self.power = largest // 2, power
        self.train = np.empty((len(train), (power - 1) * train.shape[1] + 2), dtype=np.float32)
        for batch in batches(*train.shape):
            *lower, highest = self.powers(train[batch])
            self.train[batch] = np.column_stack(
                [*lower, highest.sum(axis=1), np.ones(len(highest))]
            )

    def powers(self, rows: Bytes) -> list[NDArray]:
        powers = [rows.astype(np.float32) - self.middle]
        while len(powers) < self.power:
            powers.append(powers[-1] * powers[0])
        return powers

    def __call__(self, queries: Bytes) -> NDArray:
        *lower, highest = self.powers(queries)
        mixed = [(-1) ** n * comb(self.power, n) * lower[-n] for n in range(1, self.power)]
        ones = np.ones(len(queries), dtype=np.float32)
        factors = np.column_stack([*mixed, ones, highest.sum(axis=1)])
        sums = np.empty((len(queries), len(self.train)), dtype=np.float32)
        for batch in batches(len(self.train), factors.size, PRODUCT_PIECE):
            np.matmul(factors, self.train[batch].T, out=sums[:, batch])
        return sums


class ManhattanSums:
    """Σ |q - t| = 2 Σ max(q, t) - Σ q - Σ t, added up in bytes for as long as they hold it."""

    def __init__(self, train: Bytes, largest: int) -> None:
        self.depth = 255 // largest
        self.totals = train.sum(axis=1, dtype=np.int16)
        blocks = np.split(train, range(BLOCK, len(train), BLOCK))
        self.blocks = [self.stacked(np.pad(one, [(0, BLOCK - len(one)), (0, 0)])) for one in blocks]

    def stacked(self, rows: Bytes) -> Bytes:
        """(rows, columns) -> (depth, stacks, rows)."""
        padded = np.pad(rows, [(0, 0), (0, -rows.shape[1] % self.depth)])
        return padded.T.reshape(self.depth, -1, len(rows)).copy()

    def __call__(self, queries: Bytes) -> NDArray:
        sums = np.empty((len(queries), len(self.blocks), BLOCK), dtype=np.int16)
        larger = np.empty_like(self.blocks[0])
        stacks = np.empty((len(self.blocks), *larger.shape[1:]), dtype=np.uint8)
        stacked = self.stacked(queries)
        for one in batches(len(queries), 1, 1):
            query = stacked[..., one].repeat(BLOCK, axis=2)  # NumPy's maximum is slow to broadcast
            for block, stack in zip(self.blocks, stacks, strict=True):
                np.add.reduce(np.maximum(block, query, out=larger), dtype=np.uint8, out=stack)
            np.add.reduce(stacks, axis=1, dtype=np.int16, out=sums[one.start])
        maxima = sums.reshape(len(queries), -1)[:, : len(self.totals)]
        return 2 * maxima - self.totals - queries.sum(axis=1, dtype=np.int16)[:, None]


class LargestGaps:
    """The search at p=∞. For each column and value, one bit a row says whether the row is below."""

    def __init__(self, train: Bytes, largest: int) -> None:
        self.n_rows, self.largest = len(train), largest
        columns = train.T.copy()
        values = batches(largest + 2, 1, 1)
        self.below = np.array([np.packbits(columns < value.start, axis=1) for value in values])

    def within(self, query: Bytes, gap: int) -> Bools:
        """Which rows have no larger gap."""
        values = query.astype(np.intp)
        high, low = np.flatnonzero(values + gap < self.largest), np.flatnonzero(values > gap)
        none_above = np.bitwise_and.reduce(self.below[values[high] + gap + 1, high])
        some_below = np.bitwise_or.reduce(self.below[values[low] - gap, low])
        return np.unpackbits(none_above & ~some_below, count=self.n_rows).view(bool)

    def nearest(self, queries: Bytes, k: int) -> Neighbors:
        found = Neighbors.empty(len(queries), k)
        for one in batches(len(queries), 1, 1):
            nearer, taken = np.zeros(self.n_rows, dtype=bool), 0
            for gap in range(self.largest + 1):
                within = self.within(queries[one.start], gap)
                rows = np.flatnonzero(within & ~nearer)[: k - taken]
                places = slice(taken, taken + len(rows))
                found.rows[one, places], found.distances[one, places] = rows, gap
                nearer, taken = within, places.stop
                if taken == k:
                    break
        return found
