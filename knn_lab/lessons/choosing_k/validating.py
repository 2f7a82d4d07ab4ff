"""Cross-validation on a study's open rows: its control, its cached results and its script."""

from knn_core.every_k import predict_classes
from knn_core.experiments.referee import Trial
from knn_core.folds import FoldNeighbors, fold_neighbors
from knn_core.validation import FoldErrors, fold_errors
from knn_lab import controls
from knn_lab.board import Board
from knn_lab.cache import cached
from knn_lab.i18n import t, worded
from knn_lab.lessons.choosing_k.study import Study
from knn_lab.nodes import Node
from knn_lab.views.code import CLASSIFY, code_is_open, show_code
from knn_lab.views.errors import error_rate


def choose_folds(board: Board, study: Study) -> int:
    options = worded("choosing_k.folds", ("5", "10", "each"))
    folds = controls.buttons(board, "folds", t("choosing_k.folds"), options)
    return len(study.open) if folds == "each" else min(int(folds), len(study.open))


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


def validation_code(board: Board, study: Study, n_folds: int) -> None:
    if code_is_open(board):
        found = search_folds(study, n_folds, board.ks[-1], board.p)
        predicted = predict_classes(found.neighbors, study.open.target, board.w)
        trial = Trial(study.open, tuple(found.fold.tolist()), study.scaling)
        show_code(board, CLASSIFY, trial, predicted)
