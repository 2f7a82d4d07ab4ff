"""Choose the marks that make up the digit, and judge whether they are one digit."""

import numpy as np
from scipy import ndimage

from knn_core.arrays import Bools, Ints
from knn_core.digits.cleanup import Greys
from knn_core.digits.photo.masks import (
    INK,
    TOUCHING,
    box,
    centrality,
    is_small_scan,
    longest_side,
    rim,
    stroke_width,
    widened,
)


def ink_of(darkness: Greys) -> Bools:
    """What is dark, and the fainter ink that runs on from it as a brush lifts."""
    strong = darkness > INK
    patches, _ = ndimage.label(darkness > INK * 0.6, TOUCHING)
    fading = np.isin(patches, patches[strong]) & ~widened(strong, max(darkness.shape) // 25)
    return strong | (widened(fading, max(darkness.shape) // 25) & (patches > 0))


def main_mark(ink: Bools) -> Bools:
    """The chief mark, and the marks close enough to be strokes of the same digit."""
    groups = grouped(ink, 1 + max(ink.shape) // 100)
    # Height counts beside ink, since a printed label is long but low.
    heights = np.array([rows.stop - rows.start for rows, _ in ndimage.find_objects(groups)])
    weights = np.bincount(groups[ink], centrality(ink.shape)[ink])[1:]
    chief = groups == 1 + (heights * weights).argmax()
    strokes = ink & (np.bincount(groups.ravel())[groups] > chief.sum() / 25)
    groups = grouped(strokes, 1 + longest_side(chief) // 3)
    return groups == groups[chief][0]


def grouped(ink: Bools, gap: int) -> Ints:
    """Number the ink, with one number for marks that lie within `gap` of each other."""
    return ndimage.label(ndimage.maximum_filter(ink, gap), TOUCHING)[0] * ink


def has_rival(digit: Bools, darkness: Greys) -> bool:
    """Is there a second digit, either elsewhere on the sheet or taken for a stroke of the first?"""
    height, width = digit[box(digit)].shape
    others = grouped((darkness > INK) & ~digit, 1 + height // 10)
    areas = np.bincount(others.ravel())[1:]
    heights = np.array([rows.stop - rows.start for rows, _ in ndimage.find_objects(others)])
    if ((heights > 0.55 * height) & (areas > 0.25 * digit.sum())).any():
        return True
    parts = ndimage.find_objects(grouped(digit, 1 + height // 25))
    tall = [columns for rows, columns in parts if rows.stop - rows.start > 0.7 * height]
    abreast = any(
        left.stop <= right.start + height / 10 for left in tall for right in tall if left != right
    )
    return abreast or width > 2 * height or len(parts) > 6


def like_writing(digit: Bools, darkness: Greys, page: Greys) -> bool:
    """A digit is a few strokes that hold much of the ink, and stand out from plain paper."""
    size = longest_side(digit)
    solid = ndimage.grey_closing(digit, 1 + size // 25).sum() > 0.6 * size**2
    strokes = is_small_scan(digit) or (size > 2.8 * stroke_width(digit) and not solid)
    if not strokes or crossings(digit) > 5.5 or digit.sum() < 0.2 * (darkness > INK).sum():
        return False
    around = widened(digit, size // 2) & ~widened(digit, 1 + size // 20)
    if not around.any():
        return False
    plain = np.percentile(darkness[around], 90) < 0.4 * np.median(darkness[digit])
    beside = around & widened(digit, 2 + size // 8)
    return bool(plain and np.median(page[beside]) - np.median(page[digit]) > 0.03)


def crossings(digit: Bools) -> float:
    """The strokes met on the way across and on the way down: 2 for a 1, and 4 or so for an 8."""
    close_up = np.pad(digit[box(digit)], 1)
    strokes = widened(close_up, max(close_up.shape) // 80)  # a grainy stroke counts once
    starts = (np.diff(strokes, axis=axis, prepend=False).sum(axis=axis) for axis in (0, 1))
    return float(sum(np.ceil(count / 2).mean() for count in starts))


def page_edges(ink: Bools, sheet: Bools) -> Bools:
    """Marks that keep to the sheet's rim, if there is something else to read."""
    marks, count = ndimage.label(ink, TOUCHING)
    window = [1 + side // 10 * 2 for side in ink.shape]
    middle = marks[ndimage.minimum_filter(sheet, window, mode="constant")]
    on_rim = np.bincount(middle, minlength=count + 1) < 0.3 * np.bincount(marks.ravel())
    at_edge = marks[rim(sheet, 1)]
    edges = (on_rim & np.isin(np.arange(count + 1), at_edge))[marks] & ink
    if not edges.any() or edges.sum() >= 0.97 * ink.sum():
        return np.zeros_like(ink)
    return edges & ~loose_bars(marks * edges, main_mark(ink & ~edges))


def loose_bars(marks: Ints, digit: Bools) -> Bools:
    """The numbered marks that could be a 5's roof or a 1's foot, cut by a tight crop."""
    size = longest_side(digit)
    close = marks[widened(digit, size // 6)]
    bars = np.zeros_like(digit)
    for number in np.intersect1d(close[close > 0], marks[[0, -1]]):
        mark = marks == number
        height, width = mark[box(mark)].shape
        if height < width < size and mark.sum() < digit.sum():
            bars |= mark
    return bars
