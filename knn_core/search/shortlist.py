"""Exact neighbours from a quick, inexact screen.

A screen proposes a few rows for each query, and a floor: no row that it left out is nearer than
that. We measure the proposed rows properly. If the k-th is below the floor, nothing was missed;
if not, we ask for a longer list. So rounding in a screen can cost time, but never a neighbour.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.batches import CACHE_SIZED, batches
from knn_core.distance import minkowski, out_of_range
from knn_core.neighbors import Neighbors
from knn_core.search.selection import nearest_of

MAX_LISTED = 250_000  # rows on all shortlists at one time


class Shortlist(NamedTuple):
    rows: Ints  # (queries, length), in any order
    floor: Floats  # (queries,)


Screen = Callable[[Floats, int, float], Shortlist]  # of queries, length and p
Attempt = Callable[[Ints, int], tuple[Neighbors, Floats]]  # query numbers, length -> best, floor


def search_by_shortlist(
    train: Floats, queries: Floats, k: int, p: float, screen: Screen, length: int | None = None
) -> Neighbors:
    """`length` is that of the first lists."""

    def attempt(asked: Ints, length: int) -> tuple[Neighbors, Floats]:
        if 2 * length >= len(train):
            return measure_all(train, queries[asked], k, p), np.full(len(asked), np.inf)
        rows, floor = screen(queries[asked], length, p)
        return measure(train, queries[asked], rows, k, p), floor

    return lengthen_until_proven(attempt, len(queries), len(train), k, length)


def lengthen_until_proven(
    attempt: Attempt, n_queries: int, n_rows: int, k: int, length: int | None = None
) -> Neighbors:
    found = Neighbors.empty(n_queries, k)
    floor = np.empty(n_queries)
    unproven, length = np.arange(n_queries), length or k + 1 + k // 16
    while len(unproven):
        for batch in batches(len(unproven), length, MAX_LISTED):
            nearest, floor[unproven[batch]] = attempt(unproven[batch], min(length, n_rows))
            found.put(unproven[batch], nearest)
        proven = (found.distances[unproven, -1] < floor[unproven]) | (length >= n_rows)
        unproven, length = unproven[~proven], 4 * length
    return found


def length_that_proves(
    train: Floats, sample: Floats, k: int, p: float, screen: Screen, longest: int
) -> int | None:
    """The shortest list that is complete for most of these queries, or None."""
    length = 2 * k
    while length <= min(longest, len(train) // 2):
        rows, floor = screen(sample, length, p)
        if np.mean(measure(train, sample, rows, k, p).distances[:, -1] < floor) > 0.8:
            return length
        length *= 2
    return None


def trusted_floor(last: Floats, p: float) -> Floats:
    """The last distance on a library's list, less rounding; or 0 if its power may be spoilt."""
    with np.errstate(over="ignore"):
        return np.where(out_of_range(last if p == np.inf else last**p), 0, last * (1 - 1e-9))


def measure_all(train: Floats, queries: Floats, k: int, p: float) -> Neighbors:
    found = Neighbors.empty(len(queries), k)
    for batch in batches(len(queries), len(train)):
        every_row = np.tile(np.arange(len(train)), (len(queries[batch]), 1))
        found.put(batch, measure(train, queries[batch], every_row, k, p))
    return found


def measure(train: Floats, queries: Floats, rows: Ints, k: int, p: float) -> Neighbors:
    """The textbook search among each query's own `rows`."""
    if p == 2:
        return nearest_of(rows, euclidean(train, queries, rows), k)
    distances = np.empty(rows.shape)
    for batch in batches(len(queries), rows.shape[1] * train.shape[1], CACHE_SIZED // 2):
        distances[batch] = minkowski(train.take(rows[batch], axis=0), queries[batch, None], p)
    return nearest_of(rows, distances, k)


def euclidean(train: Floats, queries: Floats, rows: Ints) -> Floats:
    """`minkowski` at p=2, bit for bit, but in place: wide rows spend most of a search here."""
    totals = np.empty(rows.shape)
    with np.errstate(over="ignore"):
        for batch in batches(len(queries), rows.shape[1] * train.shape[1]):
            gaps = train.take(rows[batch], axis=0)
            gaps -= queries[batch, None]
            np.square(gaps, out=gaps).sum(axis=-1, out=totals[batch])
    distances = np.sqrt(totals)
    asked, places = np.nonzero(out_of_range(totals))
    for batch in batches(len(asked), train.shape[1]):
        unsafe = asked[batch], places[batch]
        distances[unsafe] = minkowski(train[rows[unsafe]], queries[asked[batch]])
    return distances
