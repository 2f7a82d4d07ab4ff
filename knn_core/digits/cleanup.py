"""Take away what does not make a digit that digit: specks, place, size and slant."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from knn_core.arrays import Bools, Floats
from knn_core.datasets.digit_files import SIDE

Greys = NDArray[np.float32]  # 0 is paper and 1 is ink

CLEAN_SIDE = 24
SPAN = 4.2  # the frame is this many standard deviations of the ink across
SHARPEN = 1.4  # a power that fades the blur's fringe, so that small loops stay open
PLACES = np.arange(SIDE) + 0.5
BLUR = ndimage.gaussian_filter1d(np.eye(SIDE, dtype=np.float32), 0.8, mode="constant")


def clean_up(bitmaps: Bools) -> Greys:
    """(digits, 32, 32) -> (digits, 24, 24), centred, upright and of one size."""
    ink = without_specks(bitmaps).astype(np.float32)
    xs, ys = frames(ink)
    nearness = np.maximum(1 - np.abs(ys[..., None] - PLACES), 0).astype(np.float32)
    return read_along(nearness @ BLUR @ ink @ BLUR, xs) ** SHARPEN


def read_along(rows: Greys, xs: Floats) -> Greys:
    """Each row's ink at its own places, which may lie between pixels or off the paper."""
    padded = np.pad(rows, [(0, 0), (0, 0), (1, 1)])
    places = np.arange(padded.size, dtype=float)
    wanted = places.reshape(padded.shape)[..., :1] + np.clip(xs + 0.5, 0, SIDE + 1)
    return np.interp(wanted, places, padded.ravel()).astype(np.float32)


def without_specks(bitmaps: Bools) -> Bools:
    """Drop patches of ink that are tiny beside the digit's largest."""
    within_a_bitmap = np.pad(np.ones((1, 3, 3)), [(1, 1), (0, 0), (0, 0)])
    patches, _ = ndimage.label(bitmaps, within_a_bitmap)
    areas = np.bincount(patches.ravel())[patches] * bitmaps
    return areas * 12 > areas.max(axis=(1, 2), keepdims=True)


def frames(ink: Greys) -> tuple[Floats, Floats]:
    """A leaning frame around each digit, from the mean and spread of its ink.

    Returns where to read: x for each cleaned pixel, and y for each cleaned row.
    """
    shares = ink / np.maximum(ink.sum(axis=(1, 2), keepdims=True), 1).astype(float)
    rows, columns = shares.sum(axis=2), shares.sum(axis=1)
    x, y = columns @ PLACES, rows @ PLACES
    x_variance = columns @ PLACES**2 - x**2 + 0.1
    y_variance = rows @ PLACES**2 - y**2 + 0.1
    covariance = shares @ PLACES @ PLACES - x * y

    slant = 0.85 * np.clip(covariance / y_variance, -1, 1)
    width = SPAN * np.sqrt(x_variance - 2 * slant * covariance + slant**2 * y_variance)
    height = SPAN * np.sqrt(y_variance)
    # Stretch the short side only part of the way to a square, so that a 1 stays thin.
    width, height = np.array([width, height]) ** 0.65 * np.maximum(width, height) ** 0.35

    steps = (np.arange(CLEAN_SIDE) + 0.5) / CLEAN_SIDE - 0.5
    across, down = np.outer(width, steps), np.outer(height, steps)
    middles = x[:, None] + slant[:, None] * down
    return middles[..., None] + across[:, None], y[:, None] + down
