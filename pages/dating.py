"""Would Helen like this person? A real test set, and why columns must be scaled."""

from knn_core.datasets.dating import dating_faults, dating_sources, load_dating
from knn_core.experiments.trial import split_trial
from knn_core.model.holdout import MISTAKES
from knn_core.scores import count_wrong
from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import t, worded
from knn_lab.board.nodes import note
from knn_lab.lessons.dating import for_course, tables
from knn_lab.lessons.dating.names import rating_names
from knn_lab.lessons.dating.settings import (
    as_tested,
    choose_axes,
    choose_split,
    enter_person,
    split_and_scale,
)
from knn_lab.lessons.dating.slice_map import slice_map
from knn_lab.lessons.dating.view_3d import view_3d
from knn_lab.ui import controls
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.sliders import knn_sliders
from knn_lab.ui.views.answer import answer
from knn_lab.ui.views.code import code_is_open, show_code
from knn_lab.ui.views.errors import error_curve, error_rate


def dating(board: Board) -> None:
    person, columns = enter_person(board)
    scaling = controls.scaling_buttons(board)
    mistake = controls.select(
        board, "mistake", t("dating.mistake"), worded("dating.mistake", MISTAKES)
    )
    under_mistake = board.controls.slot()
    settings = controls.folded(board)
    sources = worded("dating.data", dating_sources())
    source = controls.data_source(board, sources, settings, dating_faults())
    split = choose_split(board, settings)
    choose_axes(board, settings)
    tie = controls.tie_rule(board, settings)

    data = load_dating(source)
    holdout = split_and_scale(data, *split, scaling, mistake)
    max_k, w, p = knn_sliders(board, rows=len(holdout.train), one_k_first=True)
    near = as_tested(holdout).explain(person, max_k, w, p)
    predicted = predict_test_rows(holdout, max_k, w, p, tie)
    right = predict_test_rows(split_and_scale(data, *split, scaling, "none"), max_k, w, p, tie)
    flipped = None if mistake == "none" else predicted != right
    wrong, total = count_wrong(predicted, holdout.test_target), len(predicted)

    about = t("dating.about", data=t(f"dating.data_{source}"), train=len(holdout.train), test=total)
    board.picture(slice_map(board, holdout, columns, person, near, predicted, flipped))
    board.results(
        answer(board, near, rating_names(), t("dating.things"), tie_break=tie),
        error_rate(board, t("errors.test"), wrong, total, error_curve(board, wrong, total)),
        note(about),
    )
    for_course.offer_parts(board, holdout, person)
    flips = board.part("flips", tables.flip_count(board, flipped))
    under_mistake(flipped is not None and flips)

    if board.tab("why", t("dating.tab_why")):
        board.more(tables.why_this_verdict(board, holdout, person, near))
    if board.tab("mistakes", t("errors.matrix")):
        board.more(tables.mistakes(board, holdout, predicted))
    if flipped is not None and board.tab("flips", t("dating.tab_flips")):
        board.more(tables.flips(board, holdout, right, predicted))
    if board.tab("3d", t("dating.tab_3d")):
        board.follows_k = True
        board.more(view_3d(holdout, person, near.rows[: board.k]))
    if code_is_open(board):
        trial = split_trial(holdout)
        show_code(board, trial, predicted, tie=tie)


lesson.show("dating", dating)
