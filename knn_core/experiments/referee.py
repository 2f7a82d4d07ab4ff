"""The same experiment through scikit-learn, to count the rows on which it answers otherwise."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.datasets.dataset import Dataset
from knn_core.experiments.holdout import Holdout, Mistake
from knn_core.scaling import Scaling
from knn_core.weights import inverse_distance

NEVER_TESTED = -1
SECONDS = 1.5  # leave-one-out on the digits would take scikit-learn a minute
BATCH = 100
SCALER_NAMES = {"none": "FunctionTransformer", "minmax": "MinMaxScaler", "zscore": "StandardScaler"}


@dataclass(frozen=True)
class Trial:
    """Which rows are tested against which: one split, or the folds of a cross-validation."""

    data: Dataset
    folds: tuple[int, ...]  # the fold in which each row is tested
    scaling: Scaling = "none"
    mistake: Mistake = "none"
    labelled: bool = True  # False where the tested rows are new, and their target means nothing
    text_columns: tuple[int, ...] = ()  # their numbers stand for categories

    @property
    def needs_preparing(self) -> bool:
        return bool(self.text_columns) or bool(np.isnan(self.data.features).any())


def new_row_trial(data: Dataset, row: tuple[float, ...]) -> Trial:
    """Train on the whole table, and ask about one new row."""
    longer = replace(
        data, features=np.vstack([data.features, row]), target=np.append(data.target, 0)
    )
    return Trial(longer, (NEVER_TESTED,) * len(data) + (0,), labelled=False)


def split_trial(holdout: Holdout) -> Trial:
    folds = np.full(len(holdout.data), NEVER_TESTED)
    folds[holdout.split.test] = 0
    return Trial(holdout.data, tuple(folds.tolist()), holdout.train.scaling, holdout.mistake)


def scikit_learn_predictions(trial: Trial, k: int, w: float, p: float) -> Floats:
    """Predictions for the tested rows, in the table's order; NaN for those it had no time for."""
    folds = np.array(trial.folds)
    predicted = np.full(len(folds), np.nan)
    deadline = time.thread_time() + SECONDS
    for rows, answers in predict_in_batches(trial, k, w, p):
        predicted[rows] = answers
        if time.thread_time() > deadline:
            break
    return predicted[folds != NEVER_TESTED]


def predict_in_batches(trial: Trial, k: int, w: float, p: float) -> Iterator[tuple[Ints, Floats]]:
    from sklearn import neighbors, preprocessing  # slow to import, and seldom needed

    rows = np.asarray(trial.data.features, dtype=float)  # as the script reads them
    target, folds = trial.data.target, np.array(trial.folds)
    weights = {0.0: "uniform", 1.0: "distance"}.get(w, partial(inverse_distance, w=w))
    kind = neighbors.KNeighborsClassifier if trial.data.classes else neighbors.KNeighborsRegressor
    for fold in range(folds.max() + 1):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        scaler = getattr(preprocessing, SCALER_NAMES[trial.scaling])()
        if trial.needs_preparing:
            scaler = with_gaps_and_text(scaler, trial.text_columns)
        scaler.fit(rows if trial.mistake == "all" else rows[train])
        model = kind(k, weights=weights, p=p).fit(scaler.transform(rows[train]), target[train])
        if trial.mistake == "own":
            scaler.fit(rows[test])
        for batch in np.array_split(test, math.ceil(len(test) / BATCH)):
            yield batch, model.predict(scaler.transform(rows[batch]))


def with_gaps_and_text(scaler: Any, text_columns: tuple[int, ...]) -> Any:
    from sklearn import compose, impute, pipeline, preprocessing

    fill = partial(impute.SimpleImputer, keep_empty_features=True)
    encode = preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False)
    words = pipeline.make_pipeline(fill(strategy="most_frequent"), encode)
    numbers = pipeline.make_pipeline(fill(strategy="median"), scaler)
    return compose.make_column_transformer((words, list(text_columns)), remainder=numbers)
