"""The search that an estimator's `algorithm`, `metric` and `p` ask for."""

from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from sklearn.neighbors import BallTree, KDTree, NearestNeighbors

from knn_core.arrays import Floats, Ints
from knn_core.checks import check_choice, check_finite, check_p
from knn_core.errors import InputError
from knn_core.estimators.inputs import refused_as
from knn_core.neighbors import Neighbors
from knn_core.search import Index
from knn_core.search.selection import nearest_of
from knn_core.search.shortlist import (
    Shortlist,
    lengthen_until_proven,
    search_by_shortlist,
    trusted_floor,
)
from knn_core.search.tree import tree_p

ALGORITHMS = ("auto", "brute", "kd_tree", "ball_tree")
TREES = {"kd_tree": KDTree, "ball_tree": BallTree}
NAMED_P = {
    **dict.fromkeys(["manhattan", "cityblock", "l1"], 1),
    **dict.fromkeys(["euclidean", "l2"], 2),
    **dict.fromkeys(["chebyshev", "infinity"], np.inf),
}


class Search(Protocol):
    def __call__(self, queries: Floats, k: int) -> Neighbors: ...


def build_search(
    train: Floats, algorithm: str, leaf_size: int, p: float, metric: Any, params: dict | None
) -> Search:
    check_choice("algorithm", algorithm, ALGORITHMS)
    params = dict(params or {})
    if metric == "p":  # scikit-learn's other name for it, which reads p from metric_params alone
        metric, p = "minkowski", 2
    if metric == "minkowski":
        p = params.pop("p", p)
        check_p(p)
    elif metric in NAMED_P:
        if params:  # as Minkowski's, they would make it another metric
            raise InputError("metric_takes_none", metric=metric)
        metric, p = "minkowski", NAMED_P[metric]
    elif metric == "mahalanobis" and "V" in params:  # scikit-learn's brute force takes only VI
        covariance = params.pop("V")
        if params.get("VI") is None:
            with refused_as("metric_unusable"):
                params["VI"] = np.linalg.inv(covariance)
    if metric != "minkowski" or params:
        model = NearestNeighbors(
            algorithm=algorithm, leaf_size=leaf_size, metric=metric, p=p, metric_params=params
        )
        return OtherMetric(train, model)
    if algorithm in TREES:
        return ChosenTree(train, TREES[algorithm], leaf_size, p)
    return OwnSearch(Index(train, use_tree=algorithm == "auto"), p)


@dataclass
class OwnSearch:
    index: Index
    p: float

    def __call__(self, queries: Floats, k: int) -> Neighbors:
        return self.index.search(queries, k, self.p)


class ChosenTree:
    """scikit-learn's tree as a screen, so that its neighbours are those of every other search."""

    def __init__(self, train: Floats, tree_type: type, leaf_size: int, p: float) -> None:
        check_finite(train)
        self.train, self.p = train, p
        self.tree = tree_type(train, leaf_size=leaf_size, metric="minkowski", p=tree_p(p))

    def __call__(self, queries: Floats, k: int) -> Neighbors:
        check_finite(queries)
        return search_by_shortlist(self.train, queries, k, self.p, self.screen)

    def screen(self, queries: Floats, length: int, p: float) -> Shortlist:
        distances, rows = self.tree.query(queries, length)
        return Shortlist(rows, trusted_floor(distances[:, -1], tree_p(p)))


class OtherMetric:
    """scikit-learn measures; we ask for enough rows to put equal distances in row order."""

    def __init__(self, train: Floats, model: NearestNeighbors) -> None:
        check_finite(train)
        with refused_as("metric_unusable"):
            self.model = model.fit(train)

    def __call__(self, queries: Floats, k: int) -> Neighbors:
        check_finite(queries)

        def attempt(asked: Ints, length: int) -> tuple[Neighbors, Floats]:
            with refused_as("metric_unusable"):
                distances, rows = self.model.kneighbors(queries[asked], length)
                if np.isnan(distances).any():
                    raise ValueError("Some distances are NaN.")
            return nearest_of(rows, distances, k), distances[:, -1]

        return lengthen_until_proven(attempt, len(queries), self.model.n_samples_fit_, k)
