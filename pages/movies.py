"""Which genre is the new film? The whole algorithm, on few enough points to check by hand."""

import numpy as np

from knn_core.datasets.films import Films, film_table
from knn_core.experiments.trial import new_row_trial
from knn_core.model.holdout import Holdout, hold_out
from knn_core.scores import count_wrong
from knn_core.splits import Split
from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import card, h, note
from knn_lab.lessons.movies import for_course
from knn_lab.lessons.movies.editor import FilmEditor
from knn_lab.lessons.movies.pictures import film_map, genre_names, nearest_films
from knn_lab.ui.controls import fold, folded, lesson_link, seed_field, tie_rule
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.sliders import knn_sliders
from knn_lab.ui.views.answer import answer
from knn_lab.ui.views.code import code_is_open, show_code
from knn_lab.ui.views.errors import error_rate
from knn_lab.ui.views.steps import five_steps
from knn_lab.work.cache import cached

TRAINING_ERROR = """
wrong = (by_textbook(X[:-1], y[:-1], X[:-1]) != y[:-1]).sum()
print(f"Training error: {wrong}/{len(y) - 1} = {wrong / (len(y) - 1):.1%}")
"""


def movies(board: Board) -> None:
    editor = FilmEditor(board)
    films, new_film = editor.films, np.array(editor.new_film)
    max_k, w, p = knn_sliders(board, rows=len(films), k=3, one_k_first=True)
    settings = folded(board)
    tie = tie_rule(board, settings)
    settings(editor.rarer_tool())
    if editor.source == "generated" and not editor.edited:
        seed_field(board, settings)

    known = tested_on_itself(films)
    near = known.train.explain(new_film, max_k, w, p)
    wrong = count_wrong(predict_test_rows(known, max_k, w, p, tie), known.test_target)

    names, things = genre_names(films), t("movies.things")
    board.picture(film_map(board, editor, known, near), note(editor.data_name()))
    flattery = note(t("movies.flattery"))
    error = error_rate(board, t("movies.error"), wrong, len(films), flattery, unseen=False)
    board.results(
        answer(board, near, names, things, tie_break=tie),
        board.part("neighbors", card(nearest_films(board, near, films, names), spoiler=True)),
        fold("error", t("movies.on_known_films"), error, is_open=editor.source == "generated"),
    )
    for_course.offer_parts(board, editor, known, near, tie)
    board.heading(
        board.request.lesson == "movies"
        and h("p.offer", lesson_link(t("learn.offer"), "learn", {}, "start-course"))
    )
    if board.tab("steps", t("steps.tab")):
        board.more(five_steps(board, near, known.train.rows, new_film, names, things, tie))
    if code_is_open(board):
        trial = cached(new_row_trial)(known.data, editor.new_film)
        show_code(board, trial, near.winners_by(tie)[None], TRAINING_ERROR, tie)


@cached
def tested_on_itself(films: Films) -> Holdout:
    every_row = np.arange(len(films))
    return hold_out(film_table(films), Split(every_row, every_row))


lesson.show("movies", movies)
