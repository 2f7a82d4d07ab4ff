"""One digit to be read, whether it came from the pad, a picture or a file."""

from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Bools, Floats
from knn_core.datasets.digit_files import SIDE
from knn_core.digits.cleanup import without_specks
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
    if over is None:
        points = np.vstack(trace(without_stray_marks(lines)))
        return Drawing(raw, stamp(fill_frame(points[None]))[0])
    if np.array_equal(over.raw, over.framed):
        return from_bitmap(raw | over.raw)
    beneath = places_on_pad(over) / SIDE
    points = fill_frame(np.vstack([beneath, *trace(lines)])[None])
    old, new = np.split(points, [len(beneath)], axis=1)
    return Drawing(raw | over.raw, (stamp(old, radius=0.8) | stamp(new))[0])


def places_on_pad(drawing: Drawing) -> Floats:
    """Where each inked pixel of the framed digit lies on the pad, as (x, y) in pixels."""
    on_pad, framed = np.argwhere(without_specks(drawing.raw[None])[0]), np.argwhere(drawing.framed)
    shares = (framed - framed.min(axis=0) + 0.5) / (np.ptp(framed, axis=0) + 1)
    return (on_pad.min(axis=0) + shares * (np.ptp(on_pad, axis=0) + 1))[:, ::-1]
