"""Rows of zeros and ones: the distance is (differing columns)^(1/p), so XOR and count."""

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.batches import batches
from knn_core.neighbors import Neighbors
from knn_core.search.selection import nearest_by_count

Words = NDArray[np.uint64]  # (words, rows), 64 columns to a word

WORDS_TO_A_BYTE = 3  # their count is at most 192


def pack_bits(rows: Floats) -> Words | None:
    """The rows as bits, or None if any value is neither 0 nor 1."""
    n_rows, n_columns = rows.shape
    packed = np.zeros((n_rows, 8 * -(-n_columns // 64)), dtype=np.uint8)
    for batch in batches(n_rows, n_columns):
        ones = rows[batch] == 1
        if not (ones | (rows[batch] == 0)).all():
            return None
        packed[batch, : -(-n_columns // 8)] = np.packbits(ones, axis=1)
    return np.ascontiguousarray(packed.view(np.uint64).T)


def binary_search(train: Words, queries: Words, k: int, p: float) -> Neighbors:
    n_words, n_rows = train.shape
    most = 64 * n_words
    found = Neighbors.empty(queries.shape[1], k)
    for batch in batches(queries.shape[1], n_rows):
        counts = np.zeros((len(found.rows[batch]), n_rows), dtype=np.min_scalar_type(most))
        unlike = np.empty(counts.shape, dtype=np.uint64)
        for first in range(0, n_words, WORDS_TO_A_BYTE):
            in_bytes = np.zeros(counts.shape, dtype=np.uint8)  # adding unlike types is slow
            for word in range(first, min(first + WORDS_TO_A_BYTE, n_words)):
                np.bitwise_xor(train[word], queries[word, batch, None], out=unlike)
                in_bytes += np.bitwise_count(unlike)
            counts += in_bytes
        found.put(batch, nearest_by_count(np.sign(counts) if p == np.inf else counts, most, k))
    return Neighbors(found.distances ** (1.0 if p == np.inf else 1 / p), found.rows)
