"""The searches behind cross-validation. They do not depend on the weights, so keep them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats, Ints
from knn_core.checks import check_finite, check_k
from knn_core.leave_one_out import leave_one_out
from knn_core.neighbors import Neighbors
from knn_core.scaling import Scaling, fit_scaler
from knn_core.search import find_neighbors
from knn_core.splits import fold_numbers


class FoldNeighbors(NamedTuple):
    neighbors: Neighbors  # of each row, outside its fold, as row numbers of the whole table
    fold: Ints  # of each row

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.fold)

    def sum_by_fold(self, by_row: NDArray) -> NDArray:
        """(rows, k) -> (folds, k)."""
        starts = np.cumsum(self.sizes) - self.sizes
        return np.add.reduceat(by_row[np.argsort(self.fold)], starts)


def largest_k(n_rows: int, n_folds: int) -> int:
    """The number of training rows that are left beside the largest fold."""
    return n_rows * (n_folds - 1) // n_folds


def training_neighbors(features: Floats, *, scaling: Scaling, max_k: int, p: float) -> Neighbors:
    """Each row's neighbours when nothing is held back, so it finds itself."""
    scaled = fit_scaler(features, scaling)(features)
    return find_neighbors(scaled, scaled, max_k, p)


def fold_neighbors(
    features: Floats,
    labels: Ints,
    *,
    n_folds: int,
    seed: int,
    scaling: Scaling,
    max_k: int,
    p: float,
) -> FoldNeighbors:
    """Each row's neighbours while its fold is held back. One fold a row is leave-one-out."""
    fold = fold_numbers(labels, n_folds, seed)
    check_k(max_k, largest_k(len(features), n_folds))
    check_finite(features)
    if n_folds < len(features):
        found, to_search = Neighbors.empty(len(features), max_k), np.arange(n_folds)
    else:
        found, need_own_scaler = leave_one_out(features, scaling, max_k, p)
        to_search = fold[need_own_scaler]
    for held_back in to_search:
        train, test = np.flatnonzero(fold != held_back), np.flatnonzero(fold == held_back)
        scale = fit_scaler(known := features[train], scaling).or_same
        distances, rows = find_neighbors(scale(known), scale(features[test]), max_k, p)
        found.put(test, Neighbors(distances, train[rows]))
    return FoldNeighbors(found, fold)
