"""Wrong labels and outliers: a small k believes every row."""

from functools import partial

import numpy as np

from knn_core.experiments.spoiling import with_outliers, with_wrong_labels
from knn_core.model.holdout import Holdout
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.lessons.limits.outcome import compare, details, wrong
from knn_lab.lessons.limits.scene import dating_scene, show_map
from knn_lab.ui import controls
from knn_lab.ui.sliders import knn_sliders
from knn_lab.work.cache import cached

PERCENTS = range(0, 52, 2)
OUTLIERS = range(0, 310, 10)


def wrong_labels(board: Board) -> None:
    label = t("limits.wrong")
    percent = controls.slider(board, "wrong", label, PERCENTS, 10, "{}%".format, board.sliders)
    outliers = int(controls.slider(board, "outliers", t("limits.outliers"), OUTLIERS, 0))
    scene, clean, seed = dating_scene(board)
    holdout = spoil(clean, percent / 100, outliers, seed)
    knn_sliders(board, rows=len(clean.train), k=1, one_k_first=True)

    relabelled = holdout.train.target[: len(clean.train)] != clean.train.target
    show_map(board, scene, holdout, spoilt=np.append(relabelled, np.ones(outliers, bool)))
    spoilt_by = "_".join(["labels"] * bool(percent) + ["outliers"] * bool(outliers)) or "nothing"
    sentence = partial(t, f"limits.spoilt_by_{spoilt_by}", percent=percent, outliers=outliers)
    compare(board, holdout, wrong(board, clean), t("limits.clean"), sentence)
    details(board, scene, holdout)


@cached
def spoil(clean: Holdout, share: float, outliers: int, seed: int) -> Holdout:
    return with_outliers(with_wrong_labels(clean, share, seed), outliers, seed)
