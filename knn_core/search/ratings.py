"""Small whole numbers at p=∞. Nearly all distances tie, but each fits in a byte, exactly."""

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.batches import CACHE_SIZED, batches
from knn_core.neighbors import Neighbors
from knn_core.search.selection import nearest_by_count

Ratings = NDArray[np.int8]  # (columns, rows)

LARGEST = 16


def as_ratings(rows: Floats) -> Ratings | None:
    """None if any value is not a whole number within `LARGEST` of 0."""
    ratings = np.empty(rows.shape[::-1], dtype=np.int8)
    for batch in batches(*rows.shape):
        whole = rows[batch].clip(-LARGEST, LARGEST).astype(np.int8)
        if (whole != rows[batch]).any():
            return None
        ratings[:, batch] = whole.T
    return ratings


def ratings_search(train: Ratings, queries: Ratings, k: int) -> Neighbors:
    found = Neighbors.empty(queries.shape[1], k)
    for batch in batches(queries.shape[1], train.shape[1], 2 * CACHE_SIZED):
        largest = np.zeros((len(found.rows[batch]), train.shape[1]), dtype=np.int8)
        gaps = np.empty_like(largest)
        for ours, theirs in zip(train, queries[:, batch], strict=True):
            np.subtract(ours, theirs[:, None], out=gaps)
            np.maximum(largest, np.abs(gaps, out=gaps), out=largest)
        found.put(batch, nearest_by_count(largest, 2 * LARGEST, k))
    return found
