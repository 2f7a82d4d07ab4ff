"""Which genre is the new film? The whole algorithm, on few enough points to check by hand."""

import math

import numpy as np

from knn_core.arrays import Floats
from knn_core.datasets.films import GENRES, Film, Films, film_table
from knn_core.experiments.holdout import Holdout, hold_out
from knn_core.experiments.referee import NEVER_TESTED, Trial
from knn_core.explanation import Explanation
from knn_core.scores import count_wrong
from knn_core.splits import Split
from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.cache import cached
from knn_lab.controls import folded, seed_field, tie_rule
from knn_lab.i18n import number, t
from knn_lab.lessons.film_editor import FilmEditor, describe
from knn_lab.nodes import Node, card, note
from knn_lab.plots import axis, handle, key, plot, points
from knn_lab.predictions import predict_test_rows
from knn_lab.sliders import knn_sliders
from knn_lab.views.answer import answer, named
from knn_lab.views.code import CLASSIFY, code_is_open, show_code
from knn_lab.views.errors import error_rate
from knn_lab.views.neighbor_map import Window, class_legend, class_regions, neighbor_layers
from knn_lab.views.neighbor_table import neighbor_table
from knn_lab.views.steps import five_steps


def movies(board: Board) -> None:
    editor = FilmEditor(board)
    films, new_film = editor.films, np.array(editor.new_film)
    max_k, w, p = knn_sliders(board, rows=len(films), k=3)
    settings = folded(board)
    tie = tie_rule(board, settings)
    if editor.source == "generated" and not editor.edited:
        seed_field(board, settings)

    known = tested_on_itself(films)
    near = known.train.explain(new_film, max_k, w, p)
    wrong = count_wrong(predict_test_rows(known, max_k, w, p, tie), known.test_target)

    names, things = genre_names(films), t("movies.things")
    board.picture(film_map(board, editor, known, near), note(editor.data_name()))
    flattery = note(t("movies.flattery"))
    board.results(
        answer(board, near, names, things, tie_break=tie),
        error_rate(board, t("movies.error"), wrong, len(films), flattery, unseen=False),
        card(nearest_films(near, films, names), spoiler=True),
    )
    if board.tab("steps", t("steps.tab")):
        board.more(five_steps(board, near, known.train.rows, new_film, names, things, tie))
    if code_is_open(board):
        winners = near.winners if tie == "first" else near.nearest_winners
        show_code(board, CLASSIFY, with_new_film(films, *editor.new_film), winners[None])


@cached
def tested_on_itself(films: Films) -> Holdout:
    every_row = np.arange(len(films))
    return hold_out(film_table(films), Split(every_row, every_row))


@cached
def with_new_film(films: Films, fights: float, kisses: float) -> Trial:
    table = film_table([*films, Film(fights, kisses, GENRES[0])])
    return Trial(table, (NEVER_TESTED,) * len(films) + (0,), labelled=False)


def genre_names(films: Films) -> list[str]:
    present = {film.genre for film in films}
    return [t(f"movies.{genre}") if genre in present else "" for genre in GENRES]


def film_map(board: Board, editor: FilmEditor, known: Holdout, near: Explanation) -> Node:
    train, new_film = known.train, np.array(editor.new_film)
    window = square_window(np.vstack([train.rows, new_film]))
    size = 9 if len(train) < 20 else 6.5
    handles = [
        handle("new", new_film[0], new_film[1], t("movies.new_film"), text="?"),
        *(handle(str(i), *film[:2], describe(film)) for i, film in enumerate(editor.films)),
    ]
    chosen = [] if editor.selected is None else [editor.selected]
    picture = plot(
        "map",
        t("movies.picture", count=len(train), x=number(new_film[0]), y=number(new_film[1])),
        axis(t("movies.fights"), *window.x, step=1),
        axis(t("movies.kisses"), *window.y, step=1),
        class_regions(board, train, window),
        points(*train.rows.T, classes=train.target, size=size),
        neighbor_layers(board, train, window, new_film, near, size),
        points(*train.rows[chosen].T, size=size + 8, style="ring", color="accent"),
        aspect=1,
        handles=handles,
        follows="new" if editor.tool == "move" else None,
    )
    return picture, class_legend(genre_names(editor.films), (key("dashed"), t("answer.ball")))


def square_window(scenes: Floats) -> Window:
    most = 130 if scenes.max() <= 130 else min(100 * math.ceil(scenes.max() / 100), 999)
    return Window((0, 1), (0, most), (0, most))


def nearest_films(near: Explanation, films: Films, names: list[str]) -> Node:
    def film(row: int) -> list[Node]:
        fights, kisses, genre = films[row]
        return [[named(GENRES.index(genre), names), f" ({number(fights)}, {number(kisses)})"]]

    return neighbor_table(near, [t("movies.film")], film)


lesson.show("movies", movies)
