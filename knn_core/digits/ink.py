"""Find the ink of one digit in a picture, whatever the paper and the light."""

import numpy as np
from PIL import Image
from scipy import ndimage

from knn_core.arrays import Bools
from knn_core.datasets.digit_files import SIDE
from knn_core.digits.cleanup import Greys
from knn_core.digits.drawing import Drawing
from knn_core.digits.strokes import PEN_RADIUS
from knn_core.errors import InputError

FAINTEST_INK = 0.1  # darker than the paper around it by this share
TOUCHING = np.ones((3, 3))


def find_digit(picture: Greys, name: str) -> Bools:
    """The pixels of the digit, without shadows, specks or the edge of the page."""
    darkness = ink_darkness(ndimage.gaussian_filter(picture, max(picture.shape) / 500))
    darkness -= np.median(darkness)
    darkness *= ~shading(darkness)
    if darkness.max() <= FAINTEST_INK:
        raise InputError("picture_blank", name=name)
    darkness *= ~page_edges(darkness > FAINTEST_INK)
    darkest = ndimage.uniform_filter(darkness, 3).max()
    ink = darkness > 0.35 * darkest
    digit = main_mark(ink)
    grain = np.percentile(-darkness, 90)
    if darkest < 5 * grain or digit.sum() < 0.35 * ink.sum():
        raise InputError("picture_cluttered", name=name)
    if longest_side(digit) < max(picture.shape) / 40:
        raise InputError("picture_blank", name=name)
    return digit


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
    return edges & (edges.sum() < 0.97 * ink.sum())


def main_mark(ink: Bools) -> Bools:
    """The largest mark, and the marks close enough to be strokes of the same digit."""
    digit = largest_group(ink, 1 + max(ink.shape) // 60)
    marks, _ = ndimage.label(ink, TOUCHING)
    strokes = ink & (np.bincount(marks.ravel())[marks] > digit.sum() / 25)
    return largest_group(digit | strokes, 1 + longest_side(digit) // 3)


def largest_group(ink: Bools, gap: int) -> Bools:
    groups, _ = ndimage.label(ndimage.maximum_filter(ink, gap), TOUCHING)
    return ink & (groups == np.bincount(groups[ink]).argmax())


def redraw(digit: Bools) -> Drawing:
    """The digit where it lies in the picture, and again in a full frame with the pad's pen."""
    close_up = np.pad(shrunk(cropped(digit), 3 * SIDE) > 0.3, SIDE // 4)
    depth = ndimage.distance_transform_edt(close_up)
    width = 4 * depth[close_up].mean() - 2  # across a stroke, the mean depth is a quarter of it
    wanted = 2 * PEN_RADIUS / (SIDE - 2 * PEN_RADIUS) * (3 * SIDE - width)
    if wanted > width:
        close_up = ndimage.distance_transform_edt(~close_up) <= (wanted - width) / 2
    return Drawing(shrunk(digit, SIDE) > 0.4, shrunk(cropped(close_up), SIDE) > 0.5)


def shrunk(ink: Bools, side: int) -> Greys:
    """Centred on a square and scaled to `side` pixels, with the darkest at 1."""
    spare = max(ink.shape) - np.array(ink.shape)
    square = np.pad(ink, np.column_stack([spare // 2, spare - spare // 2]))
    small = scaled(square.astype(np.float32), (side, side))
    return small / small.max()


def scaled(picture: Greys, shape: tuple[int, ...]) -> Greys:
    size = shape[1], shape[0]
    return np.asarray(Image.fromarray(picture).resize(size, Image.Resampling.BILINEAR))


def cropped(ink: Bools) -> Bools:
    return ink[ndimage.find_objects(ink.view(np.uint8))[0]]


def longest_side(ink: Bools) -> int:
    return max(cropped(ink).shape)
