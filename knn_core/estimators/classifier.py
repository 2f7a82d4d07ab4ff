"""Classification: the k nearest training rows vote."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin

from knn_core.arrays import Floats, Ints
from knn_core.batches import batches
from knn_core.checks import check_choice
from knn_core.errors import InputError
from knn_core.estimators.base import KNNBase
from knn_core.estimators.inputs import as_labels, as_rows, as_values
from knn_core.every_k import predict_classes
from knn_core.neighbors import Neighbors
from knn_core.vote import TIE_BREAKS, TieBreak, choose, last_tally, leaders
from knn_core.weights import EXPONENTS, Weights


@dataclass(frozen=True)
class Vote:
    """Everything behind one prediction. The four arrays have a place for each neighbour."""

    prediction: Any
    rows: Ints
    distances: Floats
    labels: NDArray
    weights: Floats
    tally: dict[Any, float]
    tied: list[Any]  # the classes that share the top vote; empty if one leads alone
    last_place_tied: bool  # a row that was left out is as near as the k-th


class KNNClassifier(ClassifierMixin, KNNBase):
    """k-nearest neighbours with the parameters of scikit-learn's KNeighborsClassifier.

    Of equally distant training rows the earlier comes first. A tied vote goes to the first class
    in sorted order, or with `tie_break="nearest"` to the tied class with the nearest member.
    """

    def __init__(
        self,
        n_neighbors: int = 5,
        weights: Weights | None = "uniform",
        algorithm: str = "auto",
        leaf_size: int = 30,
        p: float = 2,
        metric: str | Callable[..., float] = "minkowski",
        metric_params: dict[str, Any] | None = None,
        n_jobs: int | None = None,
        tie_break: TieBreak = "first",
    ) -> None:
        super().__init__(
            n_neighbors, weights, algorithm, leaf_size, p, metric, metric_params, n_jobs
        )
        self.tie_break = tie_break

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Keep a copy of the (rows, columns) table X and its labels y."""
        train = as_rows(X, self.metric, copy=True)
        labels = as_labels(y, len(train))
        self._keep(X, train)
        self.classes_, self._labels = np.unique(labels, return_inverse=True)
        return self

    def predict(self, X: ArrayLike | None) -> NDArray:
        """The winning class of each query."""
        winners = self._winners(self._neighbors(X))
        return self.classes_[winners]

    def predict_proba(self, X: ArrayLike | None) -> Floats:
        """Vote shares, (queries, classes), in the order of `classes_`."""
        votes = self._votes(self._neighbors(X))
        return votes / votes.sum(axis=1, keepdims=True)

    def score(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> float:
        """The share of rows that are predicted right."""
        predicted = self.predict(X)
        right = predicted == self._truth(y, len(predicted))
        weights = None if sample_weight is None else as_values(sample_weight, len(right))
        return float(np.average(right, weights=weights))

    def error_curve(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """The share of rows that are wrong at k = 1..n_neighbors, from one search."""
        found = self._neighbors(X)
        if callable(self.weights):  # a function may look at all k distances, so ask it for each k
            ks = range(1, self.n_neighbors + 1)
            winners = np.column_stack([self._winners(found.first(k)) for k in ks])
        else:
            w = EXPONENTS[self.weights or "uniform"]
            winners = predict_classes(found, self._labels, w, self.tie_break)
        return (self.classes_[winners] != self._truth(y, len(winners))[:, None]).mean(axis=0)

    def explain(self, X: ArrayLike) -> list[Vote]:
        """Each query's neighbours, distances, weights, tally and ties."""
        found, last_place_tied = self._neighbors_and_ties(X)
        votes = self._votes(found)
        predictions, leading = self.classes_[self._winners(found)].tolist(), leaders(votes)
        weights = self._weigh(found.distances)
        return [
            Vote(
                prediction=predictions[query],
                rows=rows,
                distances=found.distances[query],
                labels=self.classes_[self._labels[rows]],
                weights=weights[query],
                tally=dict(zip(self.classes_.tolist(), votes[query].tolist(), strict=True)),
                tied=self.classes_[leading[query]].tolist() if leading[query].sum() > 1 else [],
                last_place_tied=bool(last_place_tied[query]),
            )
            for query, rows in enumerate(found.rows)
        ]

    def _votes(self, found: Neighbors) -> Floats:
        weights = self._weigh(found.distances)
        return last_tally(self._labels[found.rows], weights, len(self.classes_))[:, 0]

    def _winners(self, found: Neighbors) -> Ints:
        labels, weights = self._labels[found.rows], self._weigh(found.distances)
        winners = np.empty((len(labels), 1), dtype=np.intp)
        for batch in batches(len(labels), len(self.classes_)):
            votes = last_tally(labels[batch], weights[batch], len(self.classes_))
            winners[batch] = choose(votes, labels[batch], self.tie_break)
        return winners[:, 0]

    def _truth(self, y: ArrayLike, n_rows: int) -> NDArray:
        truth = as_labels(y, n_rows)
        if isinstance(truth[0], str) != isinstance(self.classes_[0], str):
            raise InputError("labels_mixed")
        return truth

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_choice("tie_break", self.tie_break, TIE_BREAKS)
