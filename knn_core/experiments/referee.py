"""The same experiment through scikit-learn, to count the rows on which it answers otherwise."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.datasets.dataset import Dataset
from knn_core.experiments.holdout import Mistake
from knn_core.scaling import Scaling
from knn_core.splits import Split
from knn_core.weights import inverse_distance

NEVER_TESTED = -1
SCALER_NAMES = {"none": "FunctionTransformer", "minmax": "MinMaxScaler", "zscore": "StandardScaler"}


@dataclass(frozen=True)
class Trial:
    """Which rows are tested against which: one split, or the folds of a cross-validation."""

    data: Dataset
    folds: tuple[int, ...]  # the fold in which each row is tested
    scaling: Scaling = "none"
    mistake: Mistake = "none"
    labelled: bool = True  # False where the tested rows are new, and their target means nothing


def fold_numbers(n_rows: int, splits: Sequence[Split]) -> tuple[int, ...]:
    folds = np.full(n_rows, NEVER_TESTED)
    for number, split in enumerate(splits):
        folds[split.test] = number
    return tuple(folds.tolist())


def scikit_learn_predictions(trial: Trial, k: int, w: float, p: float) -> NDArray[Any]:
    """Predictions for the tested rows, in the table's order."""
    from sklearn import neighbors, preprocessing  # slow to import, and seldom needed

    rows, target, folds = trial.data.features, trial.data.target, np.array(trial.folds)
    weights = {0.0: "uniform", 1.0: "distance"}.get(w, partial(inverse_distance, w=w))
    kind = neighbors.KNeighborsClassifier if trial.data.classes else neighbors.KNeighborsRegressor
    new_scaler = getattr(preprocessing, SCALER_NAMES[trial.scaling])
    predicted = np.zeros(len(rows), dtype=int if trial.data.classes else float)
    for fold in range(folds.max() + 1):
        test = folds == fold
        scaler = new_scaler().fit(rows if trial.mistake == "all" else rows[~test])
        model = kind(k, weights=weights, p=p).fit(scaler.transform(rows[~test]), target[~test])
        if trial.mistake == "own":
            scaler.fit(rows[test])
        predicted[test] = model.predict(scaler.transform(rows[test]))
    return predicted[folds != NEVER_TESTED]
