"""One digit to be read, whether it came from the pad, a picture or a file."""

from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Bools
from knn_core.datasets.digit_files import SIDE
from knn_core.digits.strokes import Strokes, as_lines, fill_frame, stamp, trace, without_stray_marks


@dataclass(frozen=True, eq=False)
class Drawing:
    """Two 32 × 32 bitmaps. Strokes and photos hold detail that the first one loses."""

    raw: Bools  # the ink where it lies on the pad
    framed: Bools  # redrawn to fill the frame, with a pen of one thickness


def from_bitmap(bitmap: Bools) -> Drawing | None:
    return Drawing(bitmap, bitmap) if bitmap.any() else None


def from_strokes(strokes: Strokes, over: Drawing | None = None) -> Drawing | None:
    """The strokes alone, or drawn over a digit that is already on the pad. None if blank."""
    lines = as_lines(strokes)
    if not lines:
        return over
    raw = stamp(np.vstack(trace(lines))[None] * SIDE)[0]
    if over is not None:
        return from_bitmap(raw | over.raw)
    points = np.vstack(trace(without_stray_marks(lines)))
    return Drawing(raw, stamp(fill_frame(points[None]))[0])
