"""Leave-one-out without a search for each row, though each row still gets its own scaler."""

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.batches import batches
from knn_core.distance import minkowski
from knn_core.neighbors import Neighbors, take_nearest_of
from knn_core.scaling import Scaling, fit_scaler
from knn_core.search import Index


def leave_one_out(features: Floats, scaling: Scaling, k: int, p: float) -> tuple[Neighbors, Bools]:
    """Each row's neighbours among the others, and the few rows that this shortcut cannot serve."""
    if scaling == "zscore":
        return zscore_neighbors(features, k, p)
    index = Index(fit_scaler(features, scaling)(features))
    found = nearest_others(index, np.arange(len(features)), k, p)
    if scaling == "none":
        return found, np.zeros(len(features), dtype=bool)
    # Min-max changes only without the one row that holds a column's minimum or maximum.
    at_ends = np.array([features == features.min(axis=0), features == features.max(axis=0)])
    return found, (at_ends & (at_ends.sum(axis=1, keepdims=True) == 1)).any(axis=(0, 2))


def nearest_others(index: Index, own_rows: Ints, k: int, p: float) -> Neighbors:
    """The neighbours of some training rows, each without itself."""
    distances, rows = index.search(index.train[own_rows], k + 1, p)
    return without_own(Neighbors(distances, rows), own_rows)


def without_own(found: Neighbors, own_rows: Ints) -> Neighbors:
    others = found.rows != own_rows[:, None]
    others[others.all(axis=1), -1] = False  # earlier copies of the row pushed it off the list
    shape = (len(others), others.shape[1] - 1)
    return Neighbors(found.distances[others].reshape(shape), found.rows[others].reshape(shape))


def zscore_neighbors(features: Floats, k: int, p: float) -> tuple[Neighbors, Bools]:
    """Every row moves the deviations a little: search once, then measure again in its own units."""
    n = len(features)
    scale = fit_scaler(features, "zscore")
    index = Index(scale(features))
    variances = n / (n - 1) * (1 - index.train**2 / (n - 1))  # without each row, in z-scores
    holds_a_column = (variances < 1e-3).any(axis=1)  # the subtraction above cancels: refit these
    deviations = np.sqrt(variances.clip(1e-3))

    found = Neighbors.empty(n, k)
    unproven, length = np.flatnonzero(~holds_a_column), k + 8 + k // 8
    while len(unproven):
        length = min(length, n - 1)
        near = nearest_others(index, unproven, length, p)
        for batch in batches(len(unproven), length * features.shape[1]):
            own, rows = unproven[batch, None], np.sort(near.rows[batch])
            gaps = (features[rows] - features[own]) / (scale.unit * deviations[own])
            found.put(unproven[batch], take_nearest_of(rows, minkowski(gaps, np.zeros(1), p), k))
        # No row off the list can come nearer than this.
        floor = near.distances[:, -1] / deviations[unproven].max(axis=1) * (1 - 1e-9)
        unproven = unproven[(found.distances[unproven, -1] >= floor) & (length < n - 1)]
        length *= 4
    return found, holds_a_column
