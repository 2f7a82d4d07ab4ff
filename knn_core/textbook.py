"""k-nearest neighbours for one query, in plain lines. Every faster path must agree with these."""

from collections import defaultdict
from math import inf, isclose
from typing import Any

import numpy as np
from numpy import ndarray


def k_nearest(rows: ndarray, query: ndarray, k: int, p: float = 2) -> tuple[ndarray, ndarray]:
    # 1. Measure the distance from the query to every row.
    gaps = np.abs(np.asarray(rows, float) - query)
    distances = gaps.max(axis=1) if p == inf else (gaps**p).sum(axis=1) ** (1 / p)
    # 2. Sort the rows by distance. Of two that are equally near, the earlier comes first.
    order = np.argsort(distances, kind="stable")
    # 3. Take the first k.
    nearest = order[:k]
    return nearest, distances[nearest]


def weigh(distances: ndarray, w: float) -> ndarray:
    # A vote counts 1/d^w. Nothing outweighs 1/0, so exact matches then vote alone.
    if w > 0 and distances[0] == 0:
        return np.where(distances == 0, 1.0, 0.0)
    return 1 / distances**w


def classify(
    rows: ndarray,
    labels: ndarray,
    query: ndarray,
    k: int = 3,
    p: float = 2,
    w: float = 0,
    tie: str = "first",
) -> Any:
    nearest, distances = k_nearest(rows, query, k, p)
    # 4. Count each class's votes.
    votes: dict[Any, float] = defaultdict(float)
    for row, weight in zip(nearest, weigh(distances, w), strict=True):
        votes[labels[row]] += weight
    # 5. Choose the class with the most. A tie goes to the first class, or to the nearest.
    most = max(votes.values())
    leaders = [label for label in votes if isclose(votes[label], most, rel_tol=1e-12)]
    return min(leaders) if tie == "first" else leaders[0]


def regress(
    rows: ndarray, values: ndarray, query: ndarray, k: int = 3, p: float = 2, w: float = 0
) -> float:
    nearest, distances = k_nearest(rows, query, k, p)
    # To predict a number, take the neighbours' mean in place of their vote.
    return float(np.average(values[nearest], weights=weigh(distances, w)))
