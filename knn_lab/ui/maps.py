"""The part of a table that a map shows, and its cached frames, one for each k."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bools, Bytes, Floats
from knn_core.decision_map import decision_map, search_slice, value_map
from knn_core.model.training_set import TrainingSet
from knn_core.search.grid import GridSearch
from knn_lab.board.wire import Packed, pack
from knn_lab.ui.plots import (
    Axis,
    axis,
    padded,
)
from knn_lab.work.cache import cached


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


class Frames(NamedTuple):
    cells: Packed
    has_region: Bools  # (frames, classes)


def window_around(rows: Floats, columns: tuple[int, int] = (0, 1)) -> Window:
    return Window(columns, padded(rows[:, columns[0]]), padded(rows[:, columns[1]]))


@cached
def map_frames(*settings: Any) -> Packed:
    """Takes the arguments of `draw_frames`."""
    return draw_frames(*settings).cells


def draw_frames(
    train: TrainingSet,
    window: Window,
    through: tuple[float, ...],
    ks: tuple[int, ...],
    w: float,
    p: float,
    cells: int,
) -> Frames:
    grid = search_window(train, window, through, ks[-1], p, cells)
    if train.n_classes:
        maps = decision_map(grid, train.target, train.n_classes, w)
    else:
        maps = ramp_levels(value_map(grid, train.target, w), train.target)
    maps = maps if len(ks) == len(maps) else maps[np.array(ks) - 1]
    has_region = np.empty((len(maps), train.n_classes), dtype=bool)
    for label in range(train.n_classes):
        has_region[:, label] = (maps == label).any(axis=(1, 2))
    return Frames(pack(maps), has_region)


@cached  # a new w needs no new search
def search_window(
    train: TrainingSet, window: Window, through: tuple[float, ...], k: int, p: float, cells: int
) -> GridSearch:
    centres = (np.arange(cells) + 0.5) / cells
    rows = np.tile(through, (cells, 1))
    for column, (low, high) in zip(window.columns, (window.x, window.y), strict=True):
        rows[:, column] = low + centres * (high - low)
    rows = train.scaler(rows)
    xs, ys = (rows[:, column] for column in window.columns)
    return search_slice(train.scaled, rows[0], window.columns, xs, ys, k, p)


def ramp_levels(values: NDArray[Any], target: Floats) -> Bytes:
    """From 0 at the target's lowest value to 254 at its highest."""
    return np.interp(values, (target.min(), target.max()), (0, 254)).astype(np.uint8)
