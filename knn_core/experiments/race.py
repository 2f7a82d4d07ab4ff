"""Brute force against the two trees, on rows spread evenly through a cube."""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from knn_core.arrays import Floats
from knn_core.experiments.stopwatch import timed
from knn_core.experiments.trees import (
    METHODS,
    Method,
    automatic_choice,
    build,
    disagreement,
    mean_computed,
    search,
)
from knn_core.search.tree import POWER_COST

MOST_QUERIES, FEWEST_QUERIES = 200, 3
MOST_WORK = 7e7  # gaps between two numbers that one method may measure in a series of races
OPENMP = ThreadpoolController().select(user_api="openmp")

# The first search in a process sets scikit-learn up, which must not count against any method.
search(build("brute", np.eye(2), leaf_size=1, p=2), np.eye(2), k=1)


class Course(NamedTuple):
    rows: int
    dimensions: int
    leaf_size: int


class Race(NamedTuple):
    """Each array has one number for each of `METHODS`."""

    computed: Floats  # distances, for one query
    query_seconds: Floats  # for one query
    build_seconds: Floats
    disagreement: float
    automatic: Method

    @property
    def winner(self) -> int:
        return int(self.query_seconds.argmin())

    @property
    def queries_to_repay(self) -> int:
        """How many queries a winning tree needs to make up for the time it took to build."""
        extra = self.build_seconds[self.winner] - self.build_seconds[0]
        return max(1, math.ceil(extra / (self.query_seconds[0] - self.query_seconds[self.winner])))


def race(course: Course, n_queries: int, k: int, p: float, seed: int) -> Race:
    rows = np.random.default_rng([seed, 0]).random((course.rows, course.dimensions))
    queries = np.random.default_rng([seed, 1]).random((n_queries, course.dimensions))
    found, figures = [], []
    with OPENMP.limit(limits=1):  # one core each, as the trees have
        for method in METHODS:
            built, building = timed(partial(build, method, rows, course.leaf_size, p))
            distances, searching = timed(partial(search, built, queries, k))
            found.append(distances)
            figures.append((mean_computed(built, queries, k, p), searching / n_queries, building))
    counts, query_seconds, build_seconds = np.array(figures).T
    gap = disagreement(np.array(found))
    return Race(counts, query_seconds, build_seconds, gap, automatic_choice(rows, k, p))


def affordable_queries(courses: Sequence[Course], p: float) -> int:
    """Fewer queries for larger races, so that the whole series stays short."""
    rows, dimensions, leaf_sizes = np.array(courses).T
    row_cost = 1 if p in (1, 2, math.inf) else POWER_COST
    box_cost = POWER_COST / leaf_sizes  # the k-d tree takes powers to measure a box, whatever p is
    work = (rows * dimensions * (row_cost + box_cost)).sum()
    return int(np.clip(MOST_WORK / work, FEWEST_QUERIES, MOST_QUERIES))
