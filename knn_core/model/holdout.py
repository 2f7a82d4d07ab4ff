"""Train on some rows, and test on the rest."""

from dataclasses import dataclass, replace
from typing import Any, Literal

from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.model.dataset import Dataset
from knn_core.model.training_set import TrainingSet, train_on
from knn_core.neighbors import Neighbors
from knn_core.scaling import Scaling, fit_scaler
from knn_core.search import find_neighbors
from knn_core.splits import Split

# Two ways to scale wrongly: the test rows by their own range, or everything by all the rows.
Mistake = Literal["none", "own", "all"]
MISTAKES: tuple[Mistake, ...] = ("none", "own", "all")


@dataclass(frozen=True, eq=False)
class Holdout:
    data: Dataset
    split: Split
    mistake: Mistake
    train: TrainingSet
    test_rows: Floats  # in original units
    test_target: NDArray[Any]
    test_scaled: Floats

    def neighbors(self, max_k: int, p: float) -> Neighbors:
        """The test rows' nearest training rows."""
        return find_neighbors(self.train.scaled, self.test_scaled, max_k, p)


def hold_out(
    data: Dataset, split: Split, scaling: Scaling = "none", mistake: Mistake = "none"
) -> Holdout:
    train = train_on(data, scaling, split.train)
    if mistake == "all":
        scaler = fit_scaler(data.features, scaling)
        train = replace(train, scaler=scaler, scaled=scaler(train.rows))
    test_rows = data.features[split.test]
    test_scaler = fit_scaler(test_rows, scaling) if mistake == "own" else train.scaler
    test_target = data.target[split.test]
    return Holdout(data, split, mistake, train, test_rows, test_target, test_scaler(test_rows))
