"""The films' smaller pictures, for steps of the course."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from knn_core.datasets.films import GENRES
from knn_core.explanation import Explanation
from knn_core.model.holdout import Holdout
from knn_core.vote import TieBreak
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, by_k, card, cells, h, table
from knn_lab.lessons.movies.editor import FilmEditor
from knn_lab.lessons.movies.pictures import film_map, genre_names
from knn_lab.ui.export.textbook import lines_of_step
from knn_lab.ui.views.answer import named
from knn_lab.ui.views.code import listing
from knn_lab.ui.views.parameters import parameter_table, values_in_effect
from knn_lab.ui.views.steps import step_cards

ESTIMATOR = """\
from sklearn.neighbors import KNeighborsClassifier

model = KNeighborsClassifier(
    n_neighbors={k},
    weights={weights},
    p={p},
)"""


def offer_parts(
    board: Board, editor: FilmEditor, known: Holdout, near: Explanation, tie: TieBreak
) -> None:
    names = genre_names(editor.films)

    def one_step(place: int) -> Node:
        query, things = np.array(editor.new_film), t("movies.things")
        cards = step_cards(board, near, known.train.rows, query, names, things, tie)
        return [cards[place - 1], listing(lines_of_step(place))]

    board.parts |= {f"step_{place}": partial(one_step, place) for place in range(1, 6)}
    board.parts |= {
        "votes": lambda: one_step(4)[0],
        "parameters": partial(parameter_table, board),
        "table": partial(film_table, editor, names),
        "scatter": partial(film_map, board, editor, known, near, lines=False, colours=False),
        "lines": partial(film_map, board, editor, known, near, colours=False),
        "estimator": partial(estimator, board),
        "methods": partial(methods, board, editor, near),
        "fights": lambda: number(editor.new_film[0]),
        "kisses": lambda: number(editor.new_film[1]),
        "nearest": lambda: number(near.distances[0]),
    }


def film_table(editor: FilmEditor, names: Sequence[str]) -> Node:
    rows = [
        cells(
            t("movies.numbered", n=n),
            number(fights),
            number(kisses),
            named(GENRES.index(genre), names),
        )
        for n, (fights, kisses, genre) in enumerate(editor.films, start=1)
    ]
    new = cells(t("movies.the_new_film"), *map(number, editor.new_film), h("strong", "?"))
    headings = [t(f"movies.{key}") for key in ("film", "fights", "kisses", "genre")]
    return table(t("movies.film"), headings, [rows, new], "large")


def estimator(board: Board) -> Node:
    values = values_in_effect(board)
    p = "float('inf')" if board.p == np.inf else values["p"]
    return by_k(listing(ESTIMATOR.format(k=k, weights=values["weights"], p=p)) for k in board.ks)


def methods(board: Board, editor: FilmEditor, near: Explanation) -> Node:
    """What scikit-learn's methods give, with the classes in its order."""
    present = sorted({GENRES.index(film.genre) for film in editor.films})

    def results(k: int) -> Node:
        shares = near.tallies[k - 1, present] / near.tallies[k - 1].sum()
        given = {
            "kneighbors(new)": f"{near.distances[:k].round(2).tolist()}, {near.rows[:k].tolist()}",
            "predict_proba(new)": str(shares.round(2).tolist()),
            "predict(new)": repr(GENRES[near.winners[k - 1]]),
        }
        return [
            h("p.formula", h("strong", f"model.{call}"), f" → {text}")
            for call, text in given.items()
        ]

    start = listing(
        f"model.fit(films, genres)\nnew = [[{editor.new_film[0]:g}, {editor.new_film[1]:g}]]"
    )
    return card(start, by_k(map(results, board.ks)))
