"""Exact neighbours from a quick, inexact screen.

A screen proposes a few rows for each query, and a floor: no row that it left out is nearer than
that. We measure the proposed rows properly. If the k-th is below the floor, nothing was missed;
if not, we ask for a longer list. So rounding in a screen can cost time, but never a neighbour.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.batches import batches
from knn_core.distance import minkowski
from knn_core.neighbors import Neighbors, take_nearest_of

MAX_LISTED = 1_000_000  # rows on all shortlists at one time


class Shortlist(NamedTuple):
    rows: Ints  # (queries, length), in any order
    floor: Floats  # (queries,)


Screen = Callable[[Floats, int, float], Shortlist]  # of queries, length and p


def search_by_shortlist(
    train: Floats, queries: Floats, k: int, p: float, screen: Screen
) -> Neighbors:
    found = Neighbors.empty(len(queries), k)
    unproven = np.arange(len(queries))
    length = k + 1 + k // 16
    while len(unproven) and 2 * length < len(train):
        floor = np.empty(len(unproven))
        for batch in batches(len(unproven), length, MAX_LISTED):
            asked = queries[unproven[batch]]
            rows, floor[batch] = screen(asked, length, p)
            found.put(unproven[batch], measure(train, asked, np.sort(rows), k, p))
        unproven = unproven[~(found.distances[unproven, -1] < floor)]  # a NaN proves nothing
        length *= 4
    found.put(unproven, measure_all(train, queries[unproven], k, p))
    return found


def measure_all(train: Floats, queries: Floats, k: int, p: float) -> Neighbors:
    every_row = np.broadcast_to(np.arange(len(train)), (len(queries), len(train)))
    return measure(train, queries, every_row, k, p)


def measure(train: Floats, queries: Floats, rows: Ints, k: int, p: float) -> Neighbors:
    """The textbook search among each query's own `rows`, which are in rising order."""
    found = Neighbors.empty(len(queries), k)
    for batch in batches(len(queries), rows.shape[1] * train.shape[1]):
        distances = minkowski(train.take(rows[batch], axis=0), queries[batch, None], p)
        found.put(batch, take_nearest_of(rows[batch], distances, k))
    return found
