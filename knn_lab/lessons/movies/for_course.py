"""The films' smaller pictures, for steps of the course."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from knn_core.arrays import Floats
from knn_core.datasets.films import GENRES
from knn_core.distance import minkowski
from knn_core.explanation import Explanation
from knn_core.model.holdout import Holdout
from knn_core.textbook import weigh
from knn_core.vote import TieBreak
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, by_k, card, cells, h, note, table
from knn_lab.lessons.movies.editor import FilmEditor
from knn_lab.lessons.movies.pictures import film_map, genre_names
from knn_lab.ui.export.textbook import lines_of_step
from knn_lab.ui.plots import Layer, line
from knn_lab.ui.sliders import W_NAMES
from knn_lab.ui.views.answer import named, verdict
from knn_lab.ui.views.code import listing
from knn_lab.ui.views.parameters import parameter_table, values_in_effect
from knn_lab.ui.views.steps import step_cards
from knn_lab.ui.views.sums import written_distance

MAPS = {
    "scatter": (),
    "nearest_map": ("colours", "lines"),
    "voters": ("colours", "ties", "lines"),
    "rays": ("lines",),
    "lines": ("lines", "ball"),
}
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
    query, nearest = np.array(editor.new_film), known.train.rows[near.rows[0]]

    def one_step(place: int) -> Node:
        cards = step_cards(board, near, known.train.rows, query, names, t("movies.things"), tie)
        return [cards[place - 1], listing(lines_of_step(place))]

    board.parts |= {f"step_{place}": partial(one_step, place) for place in range(1, 6)}
    board.parts |= {
        name: partial(film_map, board, editor, known, near, shown) for name, shown in MAPS.items()
    }
    board.parts |= {
        "votes": lambda: one_step(4)[0],
        "chosen": lambda: one_step(5)[0],
        "parameters": partial(parameter_table, board),
        "table": partial(film_table, editor, names),
        "streets": lambda: film_map(board, editor, known, near, (), routes(query, nearest)),
        "two_distances": partial(two_distances, query, nearest),
        "copied": partial(copied, near, names),
        "estimator": partial(estimator, board),
        "methods": partial(methods, board, editor),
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


def copied(near: Explanation, names: Sequence[str]) -> Node:
    """The answer of one neighbour, in words that need neither k nor a vote."""
    why = t("learn.copied", distance=number(near.distances[0]))
    return verdict(named(near.labels[0], names), why)


def routes(start: Floats, end: Floats) -> list[tuple[Layer, str]]:
    corner = [end[0], start[1]]
    return [
        (line(*np.array([start, end]).T, color="accent", width=3), t("learn.straight")),
        (line(*np.array([start, corner, end]).T, color=3, width=3), t("learn.streets")),
    ]


def two_distances(start: Floats, end: Floats) -> Node:
    def worked(name: str, p: float) -> Node:
        written = written_distance(start, end, float(minkowski(end[None], start, p)[0]), p)
        return card(h("h2", name), h("p.formula", written))

    return [worked(t("learn.straight"), 2), worked(t("learn.streets"), 1)]


def estimator(board: Board) -> Node:
    values = values_in_effect(board)
    p = "float('inf')" if board.p == np.inf else values["p"]
    return by_k(listing(ESTIMATOR.format(k=k, weights=values["weights"], p=p)) for k in board.ks)


def methods(board: Board, editor: FilmEditor) -> Node:
    """scikit-learn itself answers, since it may order equally near films in its own way."""
    from sklearn.neighbors import KNeighborsClassifier  # slow to import

    board.follows_k = True
    weights = W_NAMES.get(board.w) or (lambda rows: np.array([weigh(d, board.w) for d in rows]))
    model = KNeighborsClassifier(board.k, weights=weights, p=board.p)
    model.fit([film[:2] for film in editor.films], [film.genre for film in editor.films])
    new, truth = [editor.new_film], editor.films[-1].genre
    results = {
        "kneighbors(new)": model.kneighbors(new),
        "predict_proba(new)": model.predict_proba(new),
        "predict(new)": model.predict(new),
        f"score(new, [{truth!r}])": model.score(new, [truth]),
    }
    fights, kisses = editor.new_film
    lines = [">>> model = model.fit(films, genres)", f">>> new = [[{fights:g}, {kisses:g}]]"]
    with np.printoptions(precision=2):
        lines += [f">>> model.{call}\n{result!r}" for call, result in results.items()]
    classes = t("answer.comma").join(model.classes_)
    session = h(
        "div", listing("\n".join(lines).replace("), array", "),\n array")), data_testid="methods"
    )
    return [session, note(t("learn.reading_methods", classes=classes))]
