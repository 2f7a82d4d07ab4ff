"""Leave-one-out without a search for each row, though each row still gets its own scaler."""

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.batches import batches
from knn_core.distance import minkowski
from knn_core.neighbors import Neighbors
from knn_core.scaling import Scaling, fit_scaler
from knn_core.search import Index
from knn_core.search.selection import nearest_of
from knn_core.search.shortlist import lengthen_until_proven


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
    return without_own(index.search(index.train[own_rows], k + 1, p), own_rows)


def without_own(found: Neighbors, own_rows: Ints) -> Neighbors:
    """k + 1 neighbours of training rows -> the k that are not the row itself."""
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

    served, wanted = np.flatnonzero(~holds_a_column), min(k + 1, n - 1)

    def attempt(asked: Ints, length: int) -> tuple[Neighbors, Floats]:
        own = served[asked]
        near = nearest_others(index, own, length, p)
        distances = np.empty(near.rows.shape)
        for batch in batches(len(own), length * features.shape[1]):
            row = own[batch, None]
            gaps = (features[near.rows[batch]] - features[row]) / (scale.unit * deviations[row])
            distances[batch] = minkowski(gaps, np.zeros(1), p)
        floor = near.distances[:, -1] / deviations[own].max(axis=1) * (1 - 1e-9)
        return nearest_of(near.rows, distances, wanted), floor

    near = lengthen_until_proven(attempt, len(served), n - 1, wanted)
    found, unserved = Neighbors.empty(n, k), holds_a_column.copy()
    found.put(served, near.first(k))
    # The last bit decides between equally near rows, and this shortcut rounds in its own way.
    level = np.diff(near.distances) <= 1e-9 * near.distances[:, 1:]
    unserved[served] = level.any(axis=1)
    return found, unserved
