"""Measure and resize the ink in a picture."""

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_core.arrays import Bools, Floats
from knn_core.digits.cleanup import Greys

INK = 0.35  # a pixel is ink if it is this dark, beside the darkest
SMALLEST_SIDE = 112  # smaller pictures are enlarged to this
TOUCHING = np.ones((3, 3))


def scaled(picture: Greys, shape: tuple[int, ...]) -> Greys:
    size = shape[1], shape[0]
    return np.asarray(Image.fromarray(picture).resize(size, Image.Resampling.BILINEAR))


def widened(ink: Bools, pixels: int) -> Bools:
    return ndimage.maximum_filter(ink, 1 + 2 * pixels)


def rim(sheet: Bools, pixels: int) -> Bools:
    """All but the inside of the sheet. The picture's frame is an edge too."""
    return ~ndimage.minimum_filter(sheet, 1 + 2 * pixels, mode="constant")


def centrality(shape: tuple[int, ...]) -> Floats:
    """1 in the middle, where people put what they mean to show, and near 0 at the frame."""
    down, across = (np.exp(-3 * np.linspace(-1, 1, side) ** 2) for side in shape)
    return np.outer(down, across)


def is_small_scan(picture: Greys | Bools) -> bool:
    """Too coarse to show a desk, or to tell an underline or a blot from a stroke."""
    return max(picture.shape) <= SMALLEST_SIDE


def box(ink: Bools) -> tuple[slice, ...]:
    return ndimage.find_objects(ink.view(np.uint8))[0]


def longest_side(ink: Bools) -> int:
    return max(ink[box(ink)].shape)


def stroke_width(ink: Bools) -> float:
    depth = ndimage.distance_transform_edt(np.pad(ink[box(ink)], 1))
    return float(4 * depth[depth > 0].mean() - 2)  # across a stroke, the mean depth is a quarter
