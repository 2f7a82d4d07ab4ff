"""Runs the script's own lines, to say on the page where scikit-learn answers otherwise."""

import time
from typing import Any

import numpy as np

from knn_core.arrays import Floats
from knn_core.batches import batches
from knn_core.experiments.trial import NEVER_TESTED, Trial
from knn_core.pieces import pace
from knn_lab.ui.export.script import Settings, method

SECONDS = 1.5  # leave-one-out on the digits would take scikit-learn a minute
PIECE_GAPS = 20_000_000
GAP_COSTS = {2: 0.05, 1: 1, np.inf: 1}  # beside a plain subtraction; p=2 is a matrix product
POWER_COST = 20


def scikit_learn_predictions(trial: Trial, settings: Settings) -> Floats:
    """Predictions for the tested rows, in the table's order; NaN for those it had no time for."""
    script: dict[str, Any] = {"X": trial.data.features}
    try:
        for piece in method(trial, settings):
            exec(piece.code, script)
        return run_folds(script, trial, settings)
    finally:
        script.clear()  # its functions refer back to it, so the fitted model would linger


def run_folds(script: dict[str, Any], trial: Trial, settings: Settings) -> Floats:
    rows, answers = trial.data.features, trial.data.target
    folds = np.array(trial.folds)
    predicted = np.full(len(folds), np.nan)
    deadline = time.thread_time() + SECONDS
    gaps = int(rows.size * GAP_COSTS.get(settings.p, POWER_COST))
    for fold in np.unique(folds[folds != NEVER_TESTED]):
        known, tested = folds != fold, np.flatnonzero(folds == fold)
        train, queries = (rows[chosen].astype(float, copy=False) for chosen in (known, tested))
        pace.get().between_pieces()
        train, queries = script["prepare"](train, queries)
        pace.get().between_pieces()
        model = script["model"].fit(train, answers[known])
        for batch in batches(len(tested), gaps, PIECE_GAPS):
            predicted[tested[batch]] = model.predict(queries[batch])
            if time.thread_time() > deadline:
                return predicted[folds != NEVER_TESTED]
    return predicted[folds != NEVER_TESTED]
