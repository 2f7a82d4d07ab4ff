"""Find what the digit is written on: paper on a desk, or the canvas of a window."""

from collections.abc import Iterator
from itertools import chain

import numpy as np
from scipy import ndimage

from knn_core.arrays import Bools
from knn_core.digits.cleanup import Greys
from knn_core.digits.photo.masks import centrality, is_small_scan, scaled, widened

COARSE = 112  # pixels on the long side, at which a median wipes out writing and ruling
PLAIN = 0.07  # a plain surface changes by less than this share from pixel to pixel
SMALLEST_SHEET = 0.025  # of the picture
MOST_SHEETS = 3
TURNS = np.radians(np.arange(0, 180, 3))


def sheets(picture: Greys) -> Iterator[Bools]:
    """Plain, four-cornered areas, large and central ones first. The frame may cut corners off."""
    if is_small_scan(picture):
        return
    shape = tuple(max(1, side * COARSE // max(picture.shape)) for side in picture.shape)
    coarse = ndimage.median_filter(scaled(picture, shape), 5).clip(0)
    tried: list[Bools] = []
    # A broad pen outlasts the median and may cut a small sheet in two, so it is painted over next.
    for hull in chain(hulls(coarse), hulls(ndimage.grey_closing(coarse, 9))):
        if not any((hull != old).mean() < 0.01 for old in tried):
            tried.append(hull)
            yield scaled(hull.astype(np.float32), picture.shape) > 0.5


def hulls(coarse: Greys) -> Iterator[Bools]:
    areas = plain_areas(coarse)
    for area in areas[:MOST_SHEETS]:
        for whole in with_shaded_parts(area, areas, coarse), area:
            hull, rectangle = outlines(whole)
            if like_a_sheet(coarse, whole, hull, rectangle):
                yield hull


def like_a_sheet(coarse: Greys, area: Bools, hull: Bools, rectangle: Bools) -> bool:
    """Unlike a broad stroke, the inside of a 0, or a corner of the desk."""
    whole = ndimage.binary_fill_holes(widened(area, 3))[hull].mean() > 0.85
    filled = whole and alike(coarse[hull], np.median(coarse[area])).mean() > 0.72
    cornered = hull.sum() > 0.85 * rectangle.sum()
    central = centrality(hull.shape)[hull].max() > 0.6
    return bool(filled and cornered and central and SMALLEST_SHEET < hull.mean() < 0.985)


def alike(shades: Greys, level: np.floating) -> Bools:
    """Could these be the same surface, in and out of a shadow?"""
    return np.abs(np.log((shades + 0.05) / (level + 0.05))) < np.log(2.1)


def plain_areas(coarse: Greys) -> list[Bools]:
    change = ndimage.morphological_gradient(np.log(coarse + 0.2), 3)
    areas, _ = ndimage.label(change < PLAIN)
    weights = np.bincount(areas.ravel(), centrality(coarse.shape).ravel())
    large = np.bincount(areas.ravel()) > SMALLEST_SHEET / 3 * areas.size
    return [areas == number for number in np.argsort(-weights) if number and large[number]][:8]


def with_shaded_parts(area: Bools, others: list[Bools], coarse: Greys) -> Bools:
    """A shadow's edge cuts a sheet into parts that lie side by side, and are convex together."""
    level = np.median(coarse[area])
    for other in others:
        same = alike(coarse[other], level).mean() > 0.5
        if not same or area[other].all() or not widened(area, 8)[other].any():
            continue
        both = area | other
        hull = outlines(both)[0]
        convex = ndimage.binary_fill_holes(widened(both, 4))[hull].mean() > 0.97
        if (
            convex
            and outlines(other)[0][area].mean() < 0.5
            and outlines(area)[0][other].mean() < 0.5
        ):
            area = both
    return area


def outlines(area: Bools) -> tuple[Bools, Bools]:
    """The convex hull, and the tightest rectangle at any angle, both cut to the picture."""
    down, across = np.indices(area.shape, dtype=np.float32).reshape(2, -1)
    along = np.outer(np.cos(TURNS, dtype=np.float32), across)
    along += np.outer(np.sin(TURNS, dtype=np.float32), down)
    reach = along[:, (area & ~ndimage.binary_erosion(area)).ravel()]
    bands = (along >= reach.min(axis=1)[:, None]) & (along <= reach.max(axis=1)[:, None])
    rectangles = np.logical_and(*np.split(bands, 2))  # each band with the one at right angles
    tightest = rectangles[np.count_nonzero(rectangles, axis=1).argmin()]
    return bands.all(axis=0).reshape(area.shape), tightest.reshape(area.shape)


def with_margins(picture: Greys) -> Greys:
    """A 1 cropped to its edges leaves paper only in the corners, or nowhere: give it some."""
    height, width = picture.shape
    if height < 3 * width:
        return picture
    corners, middle = picture[[0, 0, -1, -1], [0, -1, 0, -1]], picture[height // 2, width // 2]
    all_ink = picture.max() < 0.5 and np.ptp(picture) < 0.1
    paper = 1 if all_ink else corners[np.abs(corners - middle).argmax()]
    return np.pad(picture, [(height // 10,), (height // 3,)], constant_values=paper)
