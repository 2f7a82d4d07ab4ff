"""The decision map: a flat slice through the query, with its neighbours and their ball."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bytes, Floats
from knn_core.decision_map import decision_map, value_map
from knn_core.distance import minkowski
from knn_core.experiments.training_set import TrainingSet
from knn_core.explanation import Explanation
from knn_lab.board import Board
from knn_lab.cache import cached, store
from knn_lab.i18n import t
from knn_lab.nodes import Node, by_k, first_k
from knn_lab.plots import (
    Axis,
    Layer,
    axis,
    key,
    legend,
    mark,
    outline,
    padded,
    points,
    rays,
    regions,
)
from knn_lab.turns import is_crowded
from knn_lab.wire import Packed, pack

CELLS = 120
ANGLES = np.linspace(0, 2 * np.pi, 96, endpoint=False)
DIRECTIONS = np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


@dataclass(frozen=True)
class Window:
    """Which two columns a map shows, and between which values, in original units."""

    columns: tuple[int, int]
    x: tuple[float, float]
    y: tuple[float, float]

    def including(self, query: Floats) -> "Window":
        """Wider if it must be, to show a query that was typed far outside the data."""
        x, y = (
            (min(low, value), max(high, value))
            for (low, high), value in zip((self.x, self.y), query[list(self.columns)], strict=True)
        )
        return Window(self.columns, x, y)

    def true_shape(self, train: TrainingSet) -> float | None:
        """The width ÷ height at which a circle looks round, if a map of that shape is readable."""
        width, height = np.ptp([self.x, self.y], axis=1) / train.scaler.unit[list(self.columns)]
        return float(width / height) if 0.5 < width / height < 2 else None

    def axes(self, x_title: str, y_title: str) -> tuple[Axis, Axis]:
        return axis(x_title, *self.x), axis(y_title, *self.y)


def window_around(rows: Floats, columns: tuple[int, int] = (0, 1)) -> Window:
    return Window(columns, padded(rows[:, columns[0]]), padded(rows[:, columns[1]]))


def class_regions(
    board: Board,
    train: TrainingSet,
    window: Window,
    query: Floats | None = None,
    cells: int = CELLS,
) -> Layer:
    """What the model answers as the two columns vary and the others keep the query's values."""
    through = np.zeros(train.rows.shape[1]) if query is None else query.astype(float)
    through[list(window.columns)] = 0  # so that dragging within the slice finds it in the cache
    settings = train, window, tuple(through), tuple(board.ks), board.w, board.p
    if is_crowded() and not store.get().holds(map_frames, *settings, cells):
        cells //= 2  # a coarser picture, so that a class that is waiting gets its exact numbers
    return regions(by_k(map_frames(*settings, cells)), cells)


@cached
def map_frames(
    train: TrainingSet,
    window: Window,
    through: tuple[float, ...],
    ks: tuple[int, ...],
    w: float,
    p: float,
    cells: int,
) -> Packed:
    centres = (np.arange(cells) + 0.5) / cells
    grid = np.tile(through, (cells, 1))
    for column, (low, high) in zip(window.columns, (window.x, window.y), strict=True):
        grid[:, column] = low + centres * (high - low)
    grid = train.scaler(grid)
    xs, ys = (grid[:, column] for column in window.columns)
    where = (grid[0], window.columns, xs, ys, ks[-1], w, p)
    if train.n_classes:
        maps = decision_map(train.scaled, train.target, train.n_classes, *where)
    else:
        maps = ramp_levels(value_map(train.scaled, train.target, *where), train.target)
    return pack(maps if len(ks) == len(maps) else maps[np.array(ks) - 1])


def ramp_levels(values: NDArray[Any], target: Floats) -> Bytes:
    """From 0 at the target's lowest value to 254 at its highest."""
    return np.interp(values, (target.min(), target.max()), (0, 254)).astype(np.uint8)


def neighbor_layers(
    board: Board, train: TrainingSet, window: Window, query: Floats, near: Explanation, size: float
) -> list[Layer]:
    """Lines from the query to its neighbours, and the ball through the k-th."""
    columns = list(window.columns)
    x, y = (first_k(values) for values in train.rows[near.rows][:, columns].T)
    centre, labels = query[columns], first_k(near.labels)
    ball_x, ball_y = (unit_ball(board.p) * train.scaler.unit[columns]).T
    radii = by_k(near.distances[np.array(board.ks) - 1])
    return [
        outline(centre, radii, ball_x, ball_y, dashed=True, width=1.5, spoiler=True),
        rays(centre, x, y, color=labels, width=size / 4, spoiler=True),
        points(x, y, classes=labels, size=size, style="outlined", spoiler=True),
    ]


def unit_ball(p: float) -> Floats:
    """The points at distance 1 from the origin: a diamond, a circle, a square or in between."""
    return DIRECTIONS / minkowski(DIRECTIONS, np.zeros(2), p)[:, None]


def class_legend(names: Sequence[str], *extra: tuple[Node, Node]) -> Node:
    entries = [(mark(label), name) for label, name in enumerate(names) if name]
    return legend([*entries, (key("tie"), t("answer.tied_region")), *extra])
