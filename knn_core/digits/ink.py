"""Find the ink of one digit in a picture, whatever the paper and the light."""

import numpy as np
from scipy import ndimage

from knn_core.arrays import Bools, Ints
from knn_core.digits.cleanup import Greys
from knn_core.digits.drawing import Drawing
from knn_core.digits.masks import INK, box, longest_side, scaled, widened
from knn_core.digits.redraw import redraw
from knn_core.errors import InputError

FAINTEST_INK = 0.1  # darker than the paper around it by this share
TOUCHING = np.ones((3, 3))


def find_digit(picture: Greys, name: str) -> Drawing:
    """The digit, without shadows, specks or the edge of the page."""
    darkness = ink_darkness(ndimage.gaussian_filter(picture, max(picture.shape) / 500))
    darkness -= np.percentile(darkness, 25)  # not the median: a tight crop can be half ink
    darkness *= ~shading(darkness)
    if darkness.max() <= FAINTEST_INK:
        raise InputError("picture_blank", name=name)
    darkness *= ~page_edges(darkness > FAINTEST_INK)
    darkness /= max(ndimage.uniform_filter(darkness, 3).max(), 1e-6)
    ink = darkness > INK
    digit = main_mark(ink)
    if digit.sum() < 0.35 * ink.sum() or not like_ink_on_paper(digit, darkness):
        raise InputError("picture_cluttered", name=name)
    if longest_side(digit) < max(picture.shape) / 40:
        raise InputError("picture_blank", name=name)
    return redraw(digit, darkness.clip(0))


def like_ink_on_paper(digit: Bools, darkness: Greys) -> bool:
    """Paper is plain beside the ink. A large mark of every shade is a texture or a scene."""
    usual = np.median(darkness[digit])
    paper = darkness[~widened(digit, longest_side(digit) // 20)]
    plain = paper.size > digit.size / 100 and paper.std() < 0.2 * usual
    return bool(plain and (usual > 0.66 or digit.mean() < 0.15))


def ink_darkness(picture: Greys) -> Greys:
    """How much darker than the paper around it each pixel is. Chalk on a board counts as dark."""
    coarse = scaled(picture, (16, 16))
    marks = picture - scaled(ndimage.median_filter(coarse, 15, mode="nearest"), picture.shape)
    if (marks**3).sum() > 0:
        picture = 1 - picture
    # Closing paints over anything narrower than its window, and leaves shadows as they are.
    paper = ndimage.grey_closing(picture, max(picture.shape) * 2 // 5)
    return (paper - picture) / np.maximum(paper, 0.2)


def shading(darkness: Greys) -> Bools:
    """Dark patches with no sharp edge anywhere, such as the dim corners of a photo."""
    patches, _ = ndimage.label(darkness > FAINTEST_INK, TOUCHING)
    blur = max(darkness.shape) / 200
    sharp = ndimage.gaussian_gradient_magnitude(darkness, blur) * blur > 0.02
    return ~np.isin(patches, np.r_[0, patches[sharp]])


def page_edges(ink: Bools) -> Bools:
    """Marks that keep to the picture's rim, if there is something else to read."""
    marks, count = ndimage.label(ink, TOUCHING)
    top, left = (side // 10 for side in ink.shape)
    areas = np.bincount(marks.ravel())
    middle = marks[top : ink.shape[0] - top, left : ink.shape[1] - left]
    on_rim = np.bincount(middle.ravel(), minlength=count + 1) < 0.3 * areas
    on_rim &= np.isin(np.arange(count + 1), np.r_[marks[[0, -1]].flat, marks[:, [0, -1]].flat])
    edges = on_rim[marks] & ink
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


def main_mark(ink: Bools) -> Bools:
    """The largest mark, and the marks close enough to be strokes of the same digit."""
    digit = largest_group(ink, 1 + max(ink.shape) // 60)
    marks, _ = ndimage.label(ink, TOUCHING)
    strokes = ink & (np.bincount(marks.ravel())[marks] > digit.sum() / 25)
    return largest_group(digit | strokes, 1 + longest_side(digit) // 3)


def largest_group(ink: Bools, gap: int) -> Bools:
    groups, _ = ndimage.label(ndimage.maximum_filter(ink, gap), TOUCHING)
    return ink & (groups == np.bincount(groups[ink]).argmax())
