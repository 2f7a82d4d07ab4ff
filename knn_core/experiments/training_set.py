"""All that a KNN model is: its training rows, and the scale that was fitted on them."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from knn_core.arrays import Floats, Ints
from knn_core.datasets.dataset import Dataset
from knn_core.explanation import Explanation, explain
from knn_core.scaling import Scaler, Scaling, fit_scaler
from knn_core.search import find_neighbors
from knn_core.vote import weighted_mean
from knn_core.weights import inverse_distance


@dataclass(frozen=True)
class ValueExplanation:
    """One query's neighbours, nearest first. Place k - 1 of `means` is the prediction for k."""

    rows: Ints
    distances: Floats
    values: Floats
    weights: Floats
    means: Floats


@dataclass(frozen=True, eq=False)
class TrainingSet:
    rows: Floats  # in original units
    target: NDArray[Any]
    n_classes: int  # 0 for a numeric target
    scaling: Scaling
    scaler: Scaler
    scaled: Floats

    def __len__(self) -> int:
        return len(self.target)

    def explain(self, query: Floats, max_k: int, w: float, p: float) -> Explanation:
        """The vote on a query in original units."""
        return explain(self.scaled, self.target, self.n_classes, self.scaler(query), max_k, w, p)

    def explain_value(self, query: Floats, max_k: int, w: float, p: float) -> ValueExplanation:
        """The same for a numeric target."""
        distances, rows = find_neighbors(self.scaled, self.scaler(query)[None], max_k, p)
        values, weights = self.target[rows], inverse_distance(distances, w)
        means = weighted_mean(values, weights)
        return ValueExplanation(rows[0], distances[0], values[0], weights[0], means[0])


def train_on(data: Dataset, scaling: Scaling = "none", rows: Ints | None = None) -> TrainingSet:
    """Train on the given row numbers, or on all."""
    chosen = slice(None) if rows is None else rows
    features = data.features[chosen]
    scaler = fit_scaler(features, scaling)
    return TrainingSet(
        features, data.target[chosen], len(data.classes), scaling, scaler, scaler(features)
    )
