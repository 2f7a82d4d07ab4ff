"""The films on a map, and in order of distance."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from knn_core.arrays import Floats
from knn_core.datasets.films import GENRES, Films
from knn_core.explanation import Explanation
from knn_core.model.holdout import Holdout
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, h
from knn_lab.lessons.movies.editor import FilmEditor, describe
from knn_lab.ui.maps import Window
from knn_lab.ui.plots import Layer, axis, handle, key, plot, points
from knn_lab.ui.views.answer import named
from knn_lab.ui.views.neighbor_map import class_legend, class_regions, neighbor_layers
from knn_lab.ui.views.neighbor_table import neighbor_table


def genre_names(films: Films) -> list[str]:
    present = {film.genre for film in films}
    return [t(f"movies.{genre}") if genre in present else "" for genre in GENRES]


def film_map(
    board: Board,
    editor: FilmEditor,
    known: Holdout,
    near: Explanation,
    shown: Collection[str] = ("colours", "ties", "lines", "ball"),
    routes: Sequence[tuple[Layer, str]] = (),
) -> Node:
    """The course shows less, until it has explained it, and draws `routes` of its own."""
    train, new_film = known.train, np.array(editor.new_film)
    window = square_window(np.vstack([train.rows, new_film]))
    size = 9 if len(train) < 20 else 6.5
    handles = [
        handle("new", new_film[0], new_film[1], t("movies.new_film"), text="?"),
        *(
            handle(editor.ids[i], *film[:2], describe(film)) | {"place": i}
            for i, film in enumerate(editor.films)
        ),
    ]
    chosen = [] if editor.selected is None else [editor.selected]
    ball, *lines = neighbor_layers(board, train, window, new_film, near, size)
    picture = plot(
        "map",
        t("movies.picture", count=len(train), x=number(new_film[0]), y=number(new_film[1])),
        axis(t("movies.fights"), *window.x, step=1),
        axis(t("movies.kisses"), *window.y, step=1),
        class_regions(board, train, window) if "colours" in shown else None,
        [route for route, _ in routes],
        points(*train.rows.T, classes=train.target, size=size),
        ball if "ball" in shown else None,
        lines if "lines" in shown else None,
        points(*train.rows[chosen].T, size=size + 8, style="ring", color="accent"),
        aspect=1,
        handles=handles,
        follows="new" if editor.tool == "move" else None,
    )
    hints = [(key("dashed"), t("answer.ball"))] * ("ball" in shown)
    hints += [(key("line", route["color"]), name) for route, name in routes]
    keys = class_legend(genre_names(editor.films), *hints, ties="ties" in shown)
    return picture, editor.selected_film(), keys


def square_window(scenes: Floats) -> Window:
    most = 130 if scenes.max() <= 130 else min(100 * math.ceil(scenes.max() / 100), 999)
    return Window((0, 1), (0, most), (0, most))


def nearest_films(board: Board, near: Explanation, films: Films, names: list[str]) -> Node:
    def film(row: int) -> list[Node]:
        fights, kisses, genre = films[row]
        scenes = h("span.unbroken", f"({number(fights)}, {number(kisses)})")
        return [[h("span.unbroken", named(GENRES.index(genre), names)), " ", scenes]]

    return neighbor_table(board, near, [t("movies.film")], film, also_left_out=len(films) < 10)
