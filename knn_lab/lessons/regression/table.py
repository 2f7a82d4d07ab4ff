"""Regression on a real table with ten features."""

import numpy as np

from knn_core.datasets.regression import diabetes
from knn_core.experiments.trial import split_trial
from knn_core.model.baselines import mean_miss
from knn_core.model.holdout import Holdout, hold_out
from knn_core.scaling import Scaling
from knn_core.scores import root_mean_square_error
from knn_core.splits import stratified_split
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import by_k, note
from knn_lab.ui import controls
from knn_lab.ui.plots import points
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.sliders import at_stops, knn_sliders
from knn_lab.ui.views.code import code_is_open, show_code
from knn_lab.ui.views.neighbor_table import nearest_distance, neighbor_table
from knn_lab.ui.views.values import predicted_against_true, typical_miss, value_answer
from knn_lab.work.cache import cached

ONE_PATIENT = """
print(f"Prediction: {{predicted[test][{}]:,.3f}}")
"""


def real_table(board: Board) -> None:
    scaling = controls.scaling_buttons(board, "zscore")
    holdout = split_patients(controls.seed_field(board), scaling)
    train, truth = holdout.train, holdout.test_target
    numbers = range(1, len(truth) + 1)
    patient = int(controls.slider(board, "patient", t("regression.patient"), numbers, 1)) - 1
    max_k, w, p = knn_sliders(board, rows=len(train), one_k_first=True)
    predicted = predict_test_rows(holdout, max_k, w, p)
    near = train.explain(holdout.test_rows[patient], max_k, w, p)
    misses = root_mean_square_error(predicted, truth)

    heights = by_k(at_stops(board, near.winners)[:, None])
    ring = points([truth[patient]], heights, size=10, style="ring", spoiler=True)
    board.picture(
        predicted_against_true(board, t("regression.progression"), predicted, truth, ring),
        note(t("regression.data_table", train=len(train), test=len(truth))),
    )
    board.results(
        value_answer(board, near, note(t("regression.true_value", value=number(truth[patient])))),
        typical_miss(board, t("regression.test"), misses, mean_miss(train.target, truth)),
    )
    if board.tab("neighbors", t("steps.neighbors")):
        headings = [t(f"regression.{name}") for name in ("progression", *holdout.data.columns)]
        rows = np.column_stack([train.target, train.rows])
        board.more(
            neighbor_table(board, near, headings, lambda i: [*map(number, rows[i].tolist())])
        )
        board.more(nearest_distance(train, holdout.test_rows[patient], near, p))
    if code_is_open(board):
        trial = split_trial(holdout)
        show_code(board, trial, predicted, ONE_PATIENT.format(patient))


@cached
def split_patients(seed: int, scaling: Scaling) -> Holdout:
    data = diabetes()
    return hold_out(data, stratified_split(np.zeros(len(data), dtype=int), 0.2, seed), scaling)
