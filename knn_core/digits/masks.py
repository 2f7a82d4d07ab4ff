"""Measure and resize the ink in a picture."""

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_core.arrays import Bools
from knn_core.digits.cleanup import Greys

INK = 0.35  # a pixel is ink if it is this dark, beside the darkest


def scaled(picture: Greys, shape: tuple[int, ...]) -> Greys:
    size = shape[1], shape[0]
    return np.asarray(Image.fromarray(picture).resize(size, Image.Resampling.BILINEAR))


def widened(ink: Bools, pixels: int) -> Bools:
    return ndimage.maximum_filter(ink, 1 + 2 * pixels)


def box(ink: Bools) -> tuple[slice, ...]:
    return ndimage.find_objects(ink.view(np.uint8))[0]


def longest_side(ink: Bools) -> int:
    return max(ink[box(ink)].shape)
