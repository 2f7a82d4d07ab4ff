"""Cross-validation on a study's open rows: its control, its cached results and its script."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.every_k import predict_classes
from knn_core.experiments.trial import Trial
from knn_core.folds import FoldNeighbors, fold_neighbors, largest_k
from knn_core.validation import FoldErrors, fold_errors
from knn_lab.board import Board
from knn_lab.board.i18n import t, worded
from knn_lab.board.nodes import Node
from knn_lab.lessons.choosing_k.study import Study
from knn_lab.ui import controls
from knn_lab.ui.sliders import USUAL_MAX_K, at_stops, knn_sliders
from knn_lab.ui.views.code import code_is_open, show_code
from knn_lab.ui.views.errors import error_curve, error_rate
from knn_lab.work.cache import cached

LIVE_ROWS = 400  # with more rows than this, every k at once is too slow to be the default


def choose_settings(board: Board, study: Study) -> tuple[int, int, float, float]:
    """(folds, largest k, w, p). The experiments share them, so that a k found in one fits all."""
    options = worded("choosing_k.folds", ("5", "10", "each"))
    folds = controls.buttons(board, "folds", t("choosing_k.folds"), options)
    n_folds = len(study.open) if folds == "each" else min(int(folds), len(study.open))
    rows = largest_k(len(study.open), n_folds)
    return n_folds, *knn_sliders(board, rows, max_k=choose_range(board, rows))


def choose_range(board: Board, rows: int) -> int:
    if rows <= USUAL_MAX_K:
        return rows
    options = {"50": str(USUAL_MAX_K), "all": t("choosing_k.all_rows", rows=rows)}
    default = "all" if rows <= LIVE_ROWS else "50"
    chosen = controls.buttons(board, "range", t("choosing_k.range"), options, default)
    return rows if chosen == "all" else USUAL_MAX_K


def through_stops(board: Board, every_k: NDArray[Any]) -> Floats:
    """A curve that joins the slider's stops, so that it dips at no k that cannot be chosen."""
    return np.interp(np.arange(1, len(every_k) + 1), board.ks, at_stops(board, every_k))


@cached
def search_folds(study: Study, n_folds: int, max_k: int, p: float) -> FoldNeighbors:
    data = study.open
    return fold_neighbors(
        data.features,
        data.target,
        n_folds=n_folds,
        seed=study.seed,
        scaling=study.scaling,
        max_k=max_k,
        p=p,
    )


@cached
def validate(study: Study, n_folds: int, max_k: int, w: float, p: float) -> FoldErrors:
    return fold_errors(search_folds(study, n_folds, max_k, p), study.open.target, w)


def validation_error(board: Board, errors: FoldErrors, *extra: Node) -> Node:
    wrong, total = errors.wrong.sum(axis=0), int(errors.sizes.sum())
    return error_rate(board, t("choosing_k.validation"), wrong, total, *extra)


def validation_curve(board: Board, errors: FoldErrors) -> Node:
    wrong = through_stops(board, errors.wrong.sum(axis=0)).round().astype(int)
    return error_curve(board, wrong, int(errors.sizes.sum()))


def validation_code(board: Board, study: Study, n_folds: int) -> None:
    if code_is_open(board):
        found = search_folds(study, n_folds, board.ks[-1], board.p)
        predicted = predict_classes(found.neighbors, study.open.target, board.w)
        trial = Trial(study.open, tuple(found.fold.tolist()), study.scaling)
        show_code(board, trial, predicted)
