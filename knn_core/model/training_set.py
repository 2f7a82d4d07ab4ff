"""All that a KNN model is: its training rows, and the scale that was fitted on them."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from knn_core.arrays import Floats, Ints
from knn_core.explanation import Explanation, explain
from knn_core.model.dataset import Dataset
from knn_core.scaling import Scaler, Scaling, fit_scaler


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
        """The vote, or the mean, for a query in original units."""
        return explain(self.scaled, self.target, self.n_classes, self.scaler(query), max_k, w, p)


def train_on(data: Dataset, scaling: Scaling = "none", rows: Ints | None = None) -> TrainingSet:
    """Train on the given row numbers, or on all."""
    chosen = slice(None) if rows is None else rows
    features = data.features[chosen]
    scaler = fit_scaler(features, scaling)
    scaled = scaler.or_same(features)
    return TrainingSet(features, data.target[chosen], len(data.classes), scaling, scaler, scaled)
