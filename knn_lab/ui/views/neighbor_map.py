"""The decision map: a flat slice through the query, with its neighbours and their ball."""

from collections.abc import Sequence

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.distance import minkowski
from knn_core.explanation import Explanation
from knn_core.model.training_set import TrainingSet
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, first_k, h
from knn_lab.ui.maps import Frames, Window, draw_frames
from knn_lab.ui.plots import (
    Layer,
    key,
    legend,
    mark,
    outline,
    points,
    rays,
    regions,
)
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.class_order import in_order
from knn_lab.work import cache

CELLS = 120
ANGLES = np.linspace(0, 2 * np.pi, 96, endpoint=False)
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


def class_regions(
    board: Board,
    train: TrainingSet,
    window: Window,
    query: Floats | None = None,
    cells: int = CELLS,
) -> Layer:
    """What the model answers as the two columns vary and the others keep the query's values."""
    return regions(by_k(frames_through(board, train, window, query, cells).cells), cells)


def explained_regions(
    board: Board,
    train: TrainingSet,
    window: Window,
    query: Floats,
    cells: int,
    predicted: Ints,
    names: Sequence[str],
) -> tuple[Layer, Node]:
    """The regions, and why a class has none though it is in `predicted`, (test rows, k)."""
    frames = frames_through(board, train, window, query, cells)
    why = absent_classes(board, frames, predicted, names, is_slice=len(query) > 2)
    return regions(by_k(frames.cells), cells), why


def absent_classes(
    board: Board, frames: Frames, predicted: Ints, names: Sequence[str], is_slice: bool
) -> Node:
    wording = "answer.off_slice" if is_slice else "answer.no_region"
    labels, reasons = in_order(names), []
    for has_region, said in zip(frames.has_region, at_stops(board, predicted.T), strict=True):
        unseen = said[~has_region[said]]
        lacking = set(unseen.tolist())
        absent = t("answer.comma").join(f"“{names[n]}”" for n in labels if n in lacking)
        reasons.append(t(wording, names=absent, count=len(unseen)) if absent else "")
    return h("span", by_k(reasons), spoiler=True, data_testid="absent-classes")


def frames_through(
    board: Board, train: TrainingSet, window: Window, query: Floats | None, cells: int
) -> Frames:
    through = np.zeros(train.rows.shape[1]) if query is None else query.astype(float)
    through[list(window.columns)] = 0  # so that dragging within the slice finds it in the cache
    settings = train, window, tuple(through), tuple(board.ks), board.w, board.p
    return cache.call(draw_frames, *settings, cells)


def neighbor_layers(
    board: Board, train: TrainingSet, window: Window, query: Floats, near: Explanation, size: float
) -> list[Layer]:
    """Lines from the query to its neighbours, and the ball through the k-th."""
    columns = list(window.columns)
    x, y = (first_k(values) for values in train.rows[near.rows][:, columns].T)
    centre, labels = query[columns], first_k(near.labels)
    ball_x, ball_y = (unit_ball(board.p) * train.scaler.unit[columns]).T
    radii = by_k(at_stops(board, near.distances))
    return [
        outline(centre, radii, ball_x, ball_y, dashed=True, width=1.5, spoiler=True),
        rays(centre, x, y, color=labels, width=size / 4, spoiler=True),
        points(x, y, classes=labels, size=size, style="outlined", spoiler=True),
    ]


def unit_ball(p: float) -> Floats:
    """The points at distance 1 from the origin: a diamond, a circle, a square or in between."""
    return DIRECTIONS / minkowski(DIRECTIONS, np.zeros(2), p)[:, None]


def class_legend(names: Sequence[str], *extra: tuple[Node, Node], ties: bool = True) -> Node:
    entries = [(mark(label), names[label]) for label in in_order(names)]
    return legend(entries, [*[(key("tie"), t("answer.tied_region"))] * ties, *extra])
