"""Draw a pictured digit again, as the pad's pen would have."""

import numpy as np
from scipy import ndimage

from knn_core.arrays import Bools
from knn_core.datasets.digit_files import SIDE
from knn_core.digits.cleanup import Greys
from knn_core.digits.drawing import Drawing
from knn_core.digits.photo.masks import INK, box, longest_side, scaled, stroke_width, widened
from knn_core.digits.strokes import PEN_RADIUS

CLOSE_UP = 3 * SIDE


def redraw(digit: Bools, darkness: Greys) -> Drawing:
    """The digit where it lies in the picture, and again in a full frame with the pad's pen."""
    fringe = widened(digit, longest_side(digit) // 32)
    lines = pen_lines(np.pad(shrunk((darkness * fringe)[box(fringe)], CLOSE_UP), SIDE // 4))
    width = stroke_width(lines)
    wanted = 2 * PEN_RADIUS / (SIDE - 2 * PEN_RADIUS) * (CLOSE_UP - width)
    if wanted > width:
        lines = ndimage.distance_transform_edt(~lines) <= (wanted - width) / 2
    return Drawing(shrunk(digit, SIDE) > 0.4, shrunk(lines[box(lines)], SIDE) > 0.45)


def pen_lines(close_up: Greys) -> Bools:
    """Ink is what is darker than its surroundings.

    One level for the whole digit would either lose a faint stroke or fill a small, blurred loop.
    """
    darkness = close_up / np.percentile(close_up[close_up > INK], 90)
    around = ndimage.gaussian_filter(darkness, CLOSE_UP / 16, mode="constant")
    return darkness > 0.88 * around + 0.08


def shrunk(ink: Bools | Greys, side: int) -> Greys:
    """Centred on a square and scaled to `side` pixels, with the darkest at 1."""
    spare = max(ink.shape) - np.array(ink.shape)
    square = np.pad(ink, np.column_stack([spare // 2, spare - spare // 2]))
    small = scaled(square.astype(np.float32), (side, side))
    return small / small.max()
