"""Take away what does not make a digit that digit: specks, place, size and slant."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from knn_core.arrays import Bools, Floats
from knn_core.datasets.digit_files import SIDE

Greys = NDArray[np.float32]  # 0 is paper and 1 is ink

CLEAN_SIDE = 24
SPAN = 4  # the frame is this many standard deviations of the ink across
SHARPEN = 1.8  # a power that fades the blur's fringe, so that small loops stay open
BALANCE = 0.45  # how much further the frame reaches on the side where the ink trails off
FOLLOW = 0.55  # how far each row of the frame moves to the ink near it
STEPS = (np.arange(CLEAN_SIDE) + 0.5) / CLEAN_SIDE - 0.5
PLACES: Floats = np.arange(SIDE, dtype=np.float64) + 0.5
BLUR = ndimage.gaussian_filter1d(np.eye(SIDE, dtype=np.float32), 1, mode="constant")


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
    """A leaning frame around each digit, from the mean, spread and skew of its ink.

    Returns where to read: x for each cleaned pixel, and y for each cleaned row.
    """
    shares = ink / np.maximum(ink.sum(axis=(1, 2), keepdims=True), 1)

    def mean(values: Floats) -> Floats:
        return (shares * values).sum(axis=(1, 2), keepdims=True)

    x, y = mean(PLACES), mean(PLACES[:, None])
    right, below = PLACES - x, PLACES[:, None] - y
    y_variance = mean(below**2) + 0.1
    slant = 0.85 * np.clip(mean(right * below) / y_variance, -1, 1)
    right = right - slant * below
    x_variance = mean(right**2) + 0.1

    def offsets(away: Floats, variance: Floats) -> Floats:
        spread = np.sqrt(variance)
        skew = np.clip(mean(away**2 * away) / spread**3, -1, 1)
        # Stretch the short side only part of the way to a square, so that a 1 stays thin.
        side = spread**0.65 * np.sqrt(np.maximum(x_variance, y_variance)) ** 0.35
        return SPAN * (side * STEPS + BALANCE * skew * spread * STEPS**2)

    across, down = offsets(right, x_variance), offsets(below, y_variance).transpose(0, 2, 1)
    centres, variances = row_frames(shares, right, y + down)
    wider = (variances + 2) / (x_variance + 2)  # the 2 keeps a lone thin line from being magnified
    across = FOLLOW * centres + across * wider ** (FOLLOW / 3)
    return x + slant * down + across, (y + down)[..., 0]


def row_frames(shares: Floats, right: Floats, ys: Floats) -> tuple[Floats, Floats]:
    """The mean and variance across of the ink near each row. A head may be wider than its tail."""
    near = np.exp(-(((ys - PLACES) / 6) ** 2) / 2)
    ink, first, second = (near @ (shares * right**n).sum(axis=2, keepdims=True) for n in range(3))
    centres = first / (ink + 1e-6)
    return centres, second / (ink + 1e-6) - centres**2
