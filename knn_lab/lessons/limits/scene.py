"""The data that an experiment starts from, and its map."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Bools
from knn_core.datasets.dating import dating_faults, dating_sources, load_dating
from knn_core.datasets.shapes import Shape, generated_shapes
from knn_core.model.dataset import Dataset
from knn_core.model.holdout import Holdout, hold_out
from knn_core.splits import first_rows_split, stratified_split
from knn_lab.board import Board
from knn_lab.board.i18n import t, worded
from knn_lab.board.nodes import card, h, note
from knn_lab.lessons.dating.names import column_names, rating_names
from knn_lab.ui import controls
from knn_lab.ui.maps import Window, window_around
from knn_lab.ui.plots import key, points
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.views.answer import answer, named
from knn_lab.ui.views.neighbor_map import class_legend, explained_regions, neighbor_layers
from knn_lab.ui.views.neighbor_table import neighbor_table
from knn_lab.ui.views.probe import probe_map, probe_place
from knn_lab.work.cache import cached

TEST_SHARE = 0.3  # with 100 test rows, luck would hide most of these effects
GENERATED_TEST_ROWS = 500
CELLS = 100  # every step of a slider needs a new map
SQUARE = Window((0, 1), (-1.4, 1.4), (-1.4, 1.4))


@dataclass(frozen=True)
class Scene:
    source: str
    classes: Sequence[str]
    things: str
    titles: Sequence[str]
    window: Window
    aspect: float | None


def dating_scene(board: Board) -> tuple[Scene, Holdout, int]:
    """Also gives the unspoilt data and the seed."""
    settings = controls.folded(board)
    sources = worded("dating.data", dating_sources())
    source = controls.data_source(board, sources, settings, dating_faults())
    seed = controls.seed_field(board, settings)
    clean = split_and_scale(load_dating(source), seed)
    window = window_around(clean.data.features)
    words = t(f"dating.data_{source}"), rating_names(), t("dating.things"), column_names()[:2]
    return Scene(*words, window, window.true_shape(clean.train)), clean, seed


@cached
def split_and_scale(data: Dataset, seed: int) -> Holdout:
    return hold_out(data, stratified_split(data.target, TEST_SHARE, seed), "minmax")


def generated_scene(data: Dataset) -> Scene:
    return Scene(t("limits.generated"), data.classes, t("limits.things"), data.columns, SQUARE, 1)


@cached
def generate(shape: Shape, rows: int, noise: float, seed: int, n_classes: int) -> Holdout:
    """The test rows come first, so they are the same however many training rows follow."""
    data = generated_shapes(shape, GENERATED_TEST_ROWS + rows, noise, seed, n_classes)
    return hold_out(data, first_rows_split(len(data), GENERATED_TEST_ROWS))


def show_map(board: Board, scene: Scene, holdout: Holdout, spoilt: Bools | None = None) -> None:
    """The decision map with a ? to drag, whose vote is in a tab. `spoilt` rows get a ring."""
    train, window = holdout.train, scene.window
    place = probe_place(board, window, start=(0.33, 0.35))
    query = np.append(place, np.median(holdout.test_rows[:, 2:], axis=0))
    near = train.explain(query, board.k_stops[-1], board.w, board.p)
    x, y = train.rows[:, :2].T.astype(np.float32)
    predicted = predict_test_rows(holdout, board.k_stops[-1], board.w, board.p)
    regions, absent = explained_regions(
        board, train, window, query, CELLS, predicted, scene.classes
    )
    layers = [regions, points(x, y, classes=train.target, size=3)]
    keys = []
    if spoilt is not None:
        layers.append(points(x[spoilt], y[spoilt], size=6, style="ring", color="muted", alpha=0.8))
        keys.append((key("ring", "muted"), t("limits.key_spoilt")))
    layers += neighbor_layers(board, train, window, query, near, size=4.5)
    board.picture(
        probe_map(t("limits.map"), window, scene.titles, place, layers, scene.aspect),
        class_legend(scene.classes, *keys),
        note(len(query) > 2 and t("limits.slice"), absent),
    )
    if board.tab("vote", t("limits.tab_vote")):
        vote = answer(board, near, scene.classes, scene.things)
        listed = neighbor_table(
            board, near, [t("limits.class")], lambda row: [named(train.target[row], scene.classes)]
        )
        board.more(h("div.cards", vote, card(listed)))
