"""Runs the script's own lines, to say on the page where scikit-learn answers otherwise."""

import math
import time
from typing import Any

import numpy as np

from knn_core.arrays import Floats
from knn_core.experiments.trial import NEVER_TESTED, Trial
from knn_lab.ui.export.script import Settings, method

SECONDS = 1.5  # leave-one-out on the digits would take scikit-learn a minute
BATCH = 100


def scikit_learn_predictions(trial: Trial, settings: Settings) -> Floats:
    """Predictions for the tested rows, in the table's order; NaN for those it had no time for."""
    rows, answers = np.asarray(trial.data.features, dtype=float), trial.data.target
    script: dict[str, Any] = {"X": rows}
    exec(method(trial, settings), script)
    folds = np.array(trial.folds)
    predicted = np.full(len(folds), np.nan)
    deadline = time.thread_time() + SECONDS
    for fold in np.unique(folds[folds != NEVER_TESTED]):
        known, tested = folds != fold, np.flatnonzero(folds == fold)
        train, queries = script["prepare"](rows[known], rows[tested])
        model = script["model"].fit(train, answers[known])
        for batch in np.array_split(np.arange(len(tested)), math.ceil(len(tested) / BATCH)):
            predicted[tested[batch]] = model.predict(queries[batch])
            if time.thread_time() > deadline:
                return predicted[folds != NEVER_TESTED]
    return predicted[folds != NEVER_TESTED]
