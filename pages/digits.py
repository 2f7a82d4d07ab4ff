"""Draw a digit. The algorithm stays the same; what the model sees decides how well it reads."""

from dataclasses import replace
from typing import get_args

import numpy as np

from knn_core.arrays import Ints
from knn_core.datasets.book import digits_faults, installed_digits
from knn_core.digits import DigitReader
from knn_core.digits.cleanup import clean_up
from knn_core.digits.directions import stroke_directions
from knn_core.digits.disturb import Change, Disturbance
from knn_core.digits.scoring import Exam
from knn_core.digits.training import digit_data
from knn_core.digits.views import BEST_VIEW, VIEWS, View
from knn_lab import lesson
from knn_lab.board import Board, Region
from knn_lab.board.i18n import t, worded
from knn_lab.board.nodes import Node, card, h
from knn_lab.lessons.digits import (
    files,
    for_course,
    from_class,
    kept,
    reading,
    scores,
    state,
    teaching,
)
from knn_lab.lessons.digits.mistakes import mistakes
from knn_lab.lessons.digits.pictures import pad
from knn_lab.ui import controls
from knn_lab.ui.sliders import knn_sliders
from knn_lab.ui.views.code import Steps, code_is_open, show_code
from knn_lab.ui.views.errors import error_curve, error_headline, error_interval

AMOUNTS = {  # each slider's stops, and its default
    "shift": (range(7), 2),
    "rotate": (range(0, 50, 10), 20),
    "thin": (range(4), 2),
    "speckle": (range(0, 25, 5), 10),
}
SEEING: dict[View, Steps] = {
    "raw": (),
    "cleaned": (clean_up,),
    "directions": (clean_up, stroke_directions),
}


def digits(board: Board) -> None:
    if any(one.event or "strokes" in one.changes.get("own", {}) for one in board.request.actions):
        board.hurry()  # only a change of settings waits for the test set, to come as one picture
    disturbance = choose_disturbance(board)
    files.take_photo(board)
    files.take_zip(board)
    kept.remove_as_asked(board)
    photo, settings = board.controls.slot(), controls.folded(board)
    reader, handwriting = choose_reader(board, settings)
    data, view = reader.data, reader.view
    exam = Exam(data, view, disturbance)

    drawn = state.drawing_on_pad(board, data)
    photo(files.photo_button(board))
    drawing = drawn and disturbance.of(drawn)
    teaching.learn(board, reader, drawing)
    reader = replace(reader, own=kept.own_digits(board))  # with what was just taught
    if reader.own:
        board.not_in_link.append(t("digits.your_digits"))
    read = reader.explain(drawing) if drawing else None
    scored = scores.score_test_set(board, reader, disturbance)

    title = t("digits.error_disturbed" if disturbance.amount else "errors.test")
    views = reading.view_cards(board, reader, read, scored.wrong if scored else None)
    board.picture(
        board.part("pad", pad(board, data, drawn, drawing)),
        board.part("views", views),
        teaching.teach_buttons(board, drawing, view),
        reading.neighbors(board, reader, read),
    )
    error = scored and error_against_k(board, title, scored.wrong[view], len(data.test))
    board.results(
        board.part("answer", reading.digit_answer(board, reader, read)),
        h("div.error", error, held=not scored),
    )
    for_course.offer_parts(board, reader, read)
    settings(scores.about_the_data(reader), files.photo_limits())

    if handwriting and board.tab("writers", t("writers.tab")):
        board.more(from_class.trained_on_the_class(board, reader, handwriting))
    if board.tab("mistakes", t("errors.matrix"), may_start_open=False):
        matrix = scored and mistakes(board, reader, exam, scored.answers[view])
        board.more(h("div", matrix, held=not scored))
    if board.tab("mine", t("digits.tab_mine"), may_start_open=False):
        board.more(files.own_digits_tab(board))
    if code_is_open(board) and scored:
        show_code(
            board,
            scores.trial(exam),
            scored.answers[view],
            tie=reader.tie_break,
            steps=SEEING[view],
        )


def choose_reader(
    board: Board, settings: Region
) -> tuple[DigitReader, from_class.Handwriting | None]:
    sources = ["book", "builtin"] if installed_digits() else ["builtin"]
    sources += ["class"] * bool(from_class.shown_ids())
    source = controls.data_source(board, worded("digits.data", sources), settings, digits_faults())
    data = digit_data(source != "builtin")
    handwriting = from_class.class_handwriting() if source == "class" else None
    if handwriting:
        data = from_class.as_test_set(data, handwriting)
    tie = controls.tie_rule(board, settings)
    view = board.link.choice("view", VIEWS, BEST_VIEW)
    _, w, p = knn_sliders(board, rows=data.sizes["raw"], k=DigitReader.k, one_k_first=True)
    if view != "directions":
        why = t("digits.p_infinite" if p == np.inf else "digits.p_idle")
        board.under_sliders(h("p.note", why, spoiler=True, data_testid="p-note"))
    return DigitReader(board.k, w, p, view, tie, data, kept.own_digits(board)), handwriting


def choose_disturbance(board: Board) -> Disturbance:
    changes: dict[Change, str] = worded("digits.change", get_args(Change))
    change = controls.buttons(board, "break", t("digits.break"), changes)
    if change == "none":
        return Disturbance()
    stops, default = AMOUNTS[change]
    amount = controls.slider(board, change, t(f"digits.amount_{change}"), stops, default)
    if change == "speckle" and amount:
        why = t("digits.why_speckle")
        board.controls(h("p.note", why, spoiler=True, data_testid="why-speckle"))
    return Disturbance(change, int(amount)) if amount else Disturbance()


def error_against_k(board: Board, title: str, wrong: Ints, total: int) -> Node:
    """The rate itself stands on the chosen view's card, so its headline is left to the course."""
    error_headline(board, title, wrong, total)
    curve = card(
        h("h2", title), error_curve(board, wrong, total), error_interval(board, wrong, total)
    )
    return controls.fold("error", t("digits.error_against_k"), curve)


lesson.show("digits", digits)
