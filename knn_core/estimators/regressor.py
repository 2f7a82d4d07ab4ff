"""Regression: the weighted mean of the k nearest training rows' values."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import MultiOutputMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from knn_core.arrays import Floats, Ints
from knn_core.estimators.base import KNNBase
from knn_core.estimators.inputs import as_rows, as_values, refused_as
from knn_core.neighbors import Neighbors
from knn_core.vote import weighted_mean


@dataclass(frozen=True)
class Mean:
    """Everything behind one prediction. The four arrays have a place for each neighbour."""

    prediction: float | Floats
    rows: Ints
    distances: Floats
    values: Floats
    weights: Floats
    last_place_tied: bool  # a row that was left out is as near as the k-th


class KNNRegressor(MultiOutputMixin, RegressorMixin, KNNBase):
    """k-nearest neighbours with the parameters of scikit-learn's KNeighborsRegressor."""

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep a copy of the (rows, columns) table X and of y: a value or several for each row."""
        train = as_rows(X, self.metric, copy=True)
        values = as_values(y, len(train))
        self._keep(X, train)
        self._values = values
        return self

    def predict(self, X: ArrayLike | None) -> Floats:
        """The value, or values, of each query."""
        return self._means(self._neighbors(X))

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """R²: 1 is perfect, and 0 is no better than always guessing the mean."""
        check_is_fitted(self)
        with refused_as("target_unusable"):
            return super().score(X, y, sample_weight)

    def explain(self, X: ArrayLike) -> list[Mean]:
        """Each query's neighbours, distances, values and weights."""
        found, tied = self._neighbors_and_ties(X)
        values, weights = self._values[found.rows], self._weigh(found.distances)
        fields = self._means(found), found.rows, found.distances, values, weights, tied.tolist()
        return list(map(Mean, *fields))

    def _means(self, found: Neighbors) -> Floats:
        weights = self._weigh(found.distances)
        targets = self._values.reshape(len(self._values), -1).T
        means = [weighted_mean(target[found.rows], weights)[:, -1] for target in targets]
        return np.column_stack(means).reshape(-1, *self._values.shape[1:])
