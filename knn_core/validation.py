"""Error against k: on test rows, on the training rows, and by cross-validation."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats, Ints
from knn_core.every_k import predict_classes, predict_values
from knn_core.folds import FoldNeighbors, fold_neighbors, training_neighbors
from knn_core.scaling import Scaling
from knn_core.scores import count_wrong
from knn_core.vote import TieBreak
from knn_core.weights import Weights


class FoldErrors(NamedTuple):
    wrong: Ints  # (folds, k)
    sizes: Ints  # (folds,)

    @property
    def rates(self) -> Floats:
        """The share of all rows that are wrong, at each k."""
        return self.wrong.sum(axis=0) / self.sizes.sum()

    @property
    def fold_rates(self) -> Floats:
        return self.wrong / self.sizes[:, None]


class FoldMisses(NamedTuple):
    squared: Floats  # (folds, k): sums of (predicted - true)²
    sizes: Ints  # (folds,)

    @property
    def rmse(self) -> Floats:
        """The root mean square error over all rows, at each k."""
        return np.sqrt(self.squared.sum(axis=0) / self.sizes.sum())


def error_curve(
    X_train: ArrayLike,
    y_train: ArrayLike,
    X_test: ArrayLike,
    y_test: ArrayLike,
    max_k: int = 50,
    weights: Weights = "uniform",
    p: float = 2,
) -> Floats:
    """The share of test rows that are wrong at k = 1..max_k, from one search."""
    from knn_core.estimators import KNNClassifier  # brings in scikit-learn, which takes a second

    model = KNNClassifier(max_k, weights=weights, p=p).fit(X_train, y_train)
    return model.error_curve(X_test, y_test)


def cross_validate(
    features: Floats,
    labels: Ints,
    *,
    n_folds: int,
    seed: int,
    scaling: Scaling,
    max_k: int,
    w: float,
    p: float,
    tie_break: TieBreak = "first",
) -> FoldErrors:
    """Hold each stratified fold back in turn, and count its wrong rows for k = 1..max_k."""
    found = fold_neighbors(
        features, labels, n_folds=n_folds, seed=seed, scaling=scaling, max_k=max_k, p=p
    )
    return fold_errors(found, labels, w, tie_break)


def cross_validate_values(
    features: Floats,
    values: Floats,
    *,
    n_folds: int,
    seed: int,
    scaling: Scaling,
    max_k: int,
    w: float,
    p: float,
) -> FoldMisses:
    """The same for regression, where there are no classes to stratify by."""
    one_class = np.zeros(len(values), dtype=np.intp)
    found = fold_neighbors(
        features, one_class, n_folds=n_folds, seed=seed, scaling=scaling, max_k=max_k, p=p
    )
    return fold_misses(found, values, w)


def fold_errors(
    found: FoldNeighbors, labels: Ints, w: float, tie_break: TieBreak = "first"
) -> FoldErrors:
    """Vote on finished searches: a new w needs no new search."""
    wrong = predict_classes(found.neighbors, labels, w, tie_break) != labels[:, None]
    return FoldErrors(found.sum_by_fold(wrong), found.sizes)


def fold_misses(found: FoldNeighbors, values: Floats, w: float) -> FoldMisses:
    squared = (predict_values(found.neighbors, values, w) - values[:, None]) ** 2
    return FoldMisses(found.sum_by_fold(squared), found.sizes)


def training_wrong(
    features: Floats,
    labels: Ints,
    *,
    scaling: Scaling,
    max_k: int,
    w: float,
    p: float,
    tie_break: TieBreak = "first",
) -> Ints:
    """How many training rows a model that holds them gets wrong, at each k."""
    neighbors = training_neighbors(features, scaling=scaling, max_k=max_k, p=p)
    return count_wrong(predict_classes(neighbors, labels, w, tie_break), labels)
