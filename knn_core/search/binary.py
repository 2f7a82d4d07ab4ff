"""Rows of zeros and ones: the distance is (differing columns)^(1/p), so XOR and count."""

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.batches import batches
from knn_core.neighbors import Neighbors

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
    # One number, count × rows + row, sorts by distance first and by training row second.
    key_type = np.promote_types(np.min_scalar_type((most + 1) * n_rows), np.uint32)
    row_numbers = np.arange(n_rows, dtype=key_type)
    nearest = np.empty((queries.shape[1], k), dtype=np.intp)
    for batch in batches(len(nearest), n_rows):
        counts = np.zeros((len(nearest[batch]), n_rows), dtype=np.min_scalar_type(most))
        unlike = np.empty(counts.shape, dtype=np.uint64)
        for first in range(0, n_words, WORDS_TO_A_BYTE):
            in_bytes = np.zeros(counts.shape, dtype=np.uint8)  # adding unlike types is slow
            for word in range(first, min(first + WORDS_TO_A_BYTE, n_words)):
                np.bitwise_xor(train[word], queries[word, batch, None], out=unlike)
                in_bytes += np.bitwise_count(unlike)
            counts += in_bytes
        if p == np.inf:
            counts = np.sign(counts)
        keys = counts.astype(key_type) * n_rows + row_numbers
        keys.partition(k - 1)
        nearest[batch] = np.sort(keys[:, :k])
    differing, rows = np.divmod(nearest, n_rows)
    return Neighbors(differing ** (1.0 if p == np.inf else 1 / p), rows)
