"""Any ordinary table becomes a lesson: read it, prepare it, test a model and explain any row."""

from contextlib import suppress
from typing import Any

from numpy.typing import NDArray

from knn_core.tables.evaluation import Evaluation, predict_every_k
from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import h
from knn_lab.lessons.your_data import decisions, new_rows, preview, results
from knn_lab.lessons.your_data.handover import as_trial, in_trial_order, offer_to_choosing_k
from knn_lab.lessons.your_data.picture import picture
from knn_lab.lessons.your_data.pointing import choose_view
from knn_lab.lessons.your_data.query import neighborhood
from knn_lab.lessons.your_data.settings import set_up
from knn_lab.lessons.your_data.source import choose_source, remember_settings
from knn_lab.lessons.your_data.work import NotReady, ready
from knn_lab.ui.sliders import USUAL_MAX_K, knn_sliders
from knn_lab.ui.views.code import code_is_open, show_code
from knn_lab.work.cache import cached

search_test_rows = cached(Evaluation.test_neighbors)


def your_data(board: Board) -> None:
    with suppress(NotReady):
        teach(board)
    if board.pending and not board.sliders:  # a large table is still being prepared
        knn_sliders(board, rows=USUAL_MAX_K)


def teach(board: Board) -> None:
    study = set_up(board, choose_source(board))
    evaluation, classes = study.evaluation, study.evaluation.problem.classes
    board.top(preview.doubts(study), decisions.guessed_target(board, study))
    board.top(decisions.changes(board, study))
    study.summary(preview.summary(study))
    rows = evaluation.largest_k
    max_k, w, p = knn_sliders(board, rows, k=3 if rows < 25 else 5)
    query, axes = choose_view(board, study)
    remember_settings(board)
    offer_to_choosing_k(board, study)

    predicted = ready(board.later(predict_test_rows, evaluation, max_k, w, p))
    around = ready(board.later(neighborhood, query.model, tuple(query.point), max_k, w, p))
    board.picture(picture(board, study, query, axes, around, predicted))
    board.results(
        results.row_answer(board, study, query, around),
        results.test_error(board, study, predicted),
        results.about_the_test(study),
    )

    if board.tab("table", t("your_data.tab_table")):
        board.more(preview.preview(board, study))
    if board.tab("why", t("your_data.tab_why")):
        board.more(results.why_this_answer(board, study, query, around))
    if board.tab("mistakes", t("errors.matrix" if classes else "your_data.tab_residuals")):
        board.more(results.where_it_errs(board, study, predicted))
    if board.tab("new", t("your_data.tab_new")):
        typed = new_rows.typed_row(board, study, query, around.near.winners)
        board.more(h("div.cards", typed, new_rows.many_rows(board, study, predicted)))
    if code_is_open(board):
        ours = in_trial_order(evaluation, predicted)
        show_code(board, as_trial(evaluation), ours)


def predict_test_rows(evaluation: Evaluation, max_k: int, w: float, p: float) -> NDArray[Any]:
    return predict_every_k(evaluation.problem, search_test_rows(evaluation, max_k, p), w)


lesson.show("your_data", your_data)
