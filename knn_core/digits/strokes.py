"""Pen strokes become 32 × 32 bitmaps."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from scipy.spatial import KDTree

from knn_core.arrays import Bools, Floats
from knn_core.datasets.digit_files import SIDE
from knn_core.errors import InputError

Strokes = Sequence[Sequence[Sequence[float]]]  # lines of (x, y) in 0..1, with y down

PEN_RADIUS = 1.7  # pixels
MAX_STROKES = 500
MAX_POINTS = 10_000


def as_lines(strokes: Strokes) -> list[Floats]:
    """Each stroke as a (points, 2) array, leaving out empty ones."""
    try:
        if len(strokes) > MAX_STROKES or sum(map(len, strokes)) > MAX_POINTS:
            raise InputError("strokes_too_long", strokes=MAX_STROKES, points=MAX_POINTS)
        lines = [np.asarray(stroke, dtype=float) for stroke in strokes if len(stroke)]
    except InputError:
        raise
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError("strokes_not_points") from error
    # A pen may run past the pad's edge, but not by more than the pad's own width.
    if not all(line.shape[1:] == (2,) and (np.abs(line - 0.5) <= 1.5).all() for line in lines):
        raise InputError("strokes_not_points")
    return lines


def trace(lines: list[Floats]) -> list[Floats]:
    """Points along each line, close enough together for the pen to leave no gaps."""
    step = max(extent(np.vstack(lines)) / (2 * SIDE), 1e-9)
    return [resample(line, step) for line in lines]


def resample(line: Floats, step: float) -> Floats:
    travelled = np.r_[0, np.hypot(*np.diff(line, axis=0).T).cumsum()]
    stops = np.linspace(0, travelled[-1], int(travelled[-1] / step) + 2)
    return np.column_stack([np.interp(stops, travelled, axis) for axis in line.T])


def extent(points: Floats) -> float:
    return np.ptp(points, axis=0).max()


def without_stray_marks(lines: list[Floats]) -> list[Floats]:
    """Leave out dots and slips: small strokes that lie further from the rest than they are long."""
    sizes = np.array([extent(line) for line in lines])
    small = sizes < sizes.max() / 4
    if not small.any():
        return lines
    body = KDTree(np.vstack(trace([lines[i] for i in np.flatnonzero(~small)])))
    return [
        line
        for line, size, is_small in zip(lines, sizes, small, strict=True)
        if not is_small or body.query(line)[0].min() < size + sizes.max() / 12
    ]


def fill_frame(points: Floats) -> Floats:
    """Enlarge and centre (digits, points, 2) to fill the bitmap, as the book's digits do."""
    low, high = points.min(axis=1, keepdims=True), points.max(axis=1, keepdims=True)
    size = np.maximum((high - low).max(axis=2, keepdims=True), 1e-9)
    return (points - (low + high) / 2) / size * (SIDE - 2 * PEN_RADIUS) + SIDE / 2


def stamp(points: Floats, radius: float | Floats = PEN_RADIUS) -> Bools:
    """Ink the pixels within `radius` of any point. (digits, points, 2), in pixels."""
    reach = int(np.max(radius) + 0.5)
    wide = SIDE + 2 * reach  # a margin, so that the pen may overhang the edge
    bitmaps = np.zeros((len(points), wide, wide), dtype=bool)
    x, y = points.clip(0, SIDE - 1e-3).astype(np.float32).transpose(2, 0, 1)
    column, row = x.astype(int), y.astype(int)
    cell = (np.arange(len(points))[:, None] * wide + row + reach) * wide + column + reach
    x, y = x % 1 - 0.5, y % 1 - 0.5
    for right, down in product(range(-reach, reach + 1), repeat=2):
        covered = (x - right) ** 2 + (y - down) ** 2 <= np.float32(radius) ** 2
        bitmaps.ravel()[cell[covered] + down * wide + right] = True
    return bitmaps[:, reach:-reach, reach:-reach]
