"""Describe a digit by which way the edges of its strokes run, in each part of the picture."""

import numpy as np

from knn_core.arrays import Bytes
from knn_core.digits.cleanup import CLEAN_SIDE, Greys

ROWS, COLUMNS = 7, 4  # how high a stroke lies says more about a digit than how far across
STRONGEST = 10  # whole numbers up to this read as well as fractions do, and search far sooner


def stroke_directions(pictures: Greys) -> Bytes:
    """(digits, 24, 24) -> (digits, 8 directions, 7 rows, 4 columns), each from 0 to 10."""
    down = cell_blur(ROWS, margin=2.6, spread=1.3)
    across = cell_blur(COLUMNS, margin=4.2, spread=2.7)
    maps = down @ edge_maps(pictures) @ across.T
    # As shares, a thick pen and a thin one agree. The root lets a faint stroke count too.
    shares = maps / np.maximum(maps.sum(axis=(1, 2, 3), keepdims=True), 1e-9)
    return np.minimum(np.rint(50 * np.sqrt(shares)), STRONGEST).astype(np.uint8)


def edge_maps(pictures: Greys) -> Greys:
    """How steeply the ink rises toward the east, south-east, south, ... at each pixel."""
    rise, smooth = neighbor_sums(-1, 0, 1), neighbor_sums(1, 2, 1)  # Sobel's edge filter
    east, south = smooth @ pictures @ rise.T, rise @ pictures @ smooth.T
    maps = []
    for _ in range(4):
        maps += [east - np.abs(south), np.minimum(east, south) * 2**0.5]
        east, south = south, -east  # a quarter turn
    return np.maximum(np.stack(maps, axis=1), 0)


def neighbor_sums(*weights: int) -> Greys:
    """The matrix that weighs the pixel before, the pixel itself and the pixel after."""
    bands = [weight * np.eye(CLEAN_SIDE, k=place - 1) for place, weight in enumerate(weights)]
    return np.sum(bands, axis=0, dtype=np.float32)


def cell_blur(cells: int, margin: float, spread: float) -> Greys:
    """(cells, pixels) weights. Cells overlap, so a stroke that moves a little changes little."""
    centres = np.linspace(margin, CLEAN_SIDE - margin, cells)
    away = np.arange(CLEAN_SIDE) + 0.5 - centres[:, None]
    return np.exp(-((away / spread) ** 2) / 2).astype(np.float32)
