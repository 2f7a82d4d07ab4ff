"""From a picture to its digit: find the sheet, then the ink, erase the ruling, choose the mark."""

from itertools import chain

import numpy as np
from scipy import ndimage

from knn_core.arrays import Bools
from knn_core.digits.cleanup import Greys
from knn_core.digits.drawing import Drawing
from knn_core.digits.photo.ink import (
    FAINTEST_INK,
    edge_strength,
    ink_darkness,
    readings,
    without_shadows,
)
from knn_core.digits.photo.marks import has_rival, ink_of, like_writing, main_mark, page_edges
from knn_core.digits.photo.masks import box, centrality, longest_side, rim, stroke_width, widened
from knn_core.digits.photo.redraw import redraw
from knn_core.digits.photo.ruling import without_ruling
from knn_core.digits.photo.sheets import sheets, with_margins
from knn_core.errors import InputError

SMALLEST_DIGIT = 1 / 40  # of the picture's long side


def find_digit(picture: Greys, name: str) -> Drawing:
    """The digit on the likeliest sheet that holds one, or else in the whole picture."""
    picture = with_margins(picture)
    smallest = SMALLEST_DIGIT * max(picture.shape)
    refusal, desk_in_view = "picture_blank", False
    for sheet in chain(sheets(picture), [np.ones(picture.shape, dtype=bool)]):
        inside = sheet[box(sheet)]
        desk_in_view |= bool(0.3 < sheet.mean() < 1)
        for page in readings(picture[box(sheet)], inside):
            digit, darkness = writing(page, inside, smallest)
            if not digit.any() or is_scenery(digit, sheet, desk_in_view):
                continue
            if not like_writing(digit, darkness, page):
                refusal = "picture_cluttered" if edge_strength(page) else refusal
            elif has_rival(digit, darkness):
                raise InputError("picture_several", name=name)
            else:
                return redraw(digit, darkness.clip(0))
    raise InputError(refusal, name=name)


def is_scenery(mark: Bools, sheet: Bools, desk_in_view: bool) -> bool:
    """A piece of something larger than the sheet, or a piece of the desk beside it."""
    if sheet.all():
        return desk_in_view and bool(centrality(mark.shape)[mark].mean() < 0.2)
    cut = (mark & rim(sheet[box(sheet)], 1)).any()
    return bool(cut or longest_side(mark) < 5 * stroke_width(mark))


def writing(picture: Greys, sheet: Bools, smallest: float) -> tuple[Bools, Greys]:
    """The main mark, empty on a blank sheet, and the darkness of all the ink, up to about 1."""
    darkness = without_shadows(without_ruling(ink_darkness(picture, sheet), sheet), sheet)
    if darkness.max() > FAINTEST_INK:
        darkness *= ~widened(page_edges(darkness > FAINTEST_INK, sheet), 1)
    if (darkest := ndimage.uniform_filter(darkness, 3).max()) > FAINTEST_INK:
        darkness /= darkest
        digit = main_mark(ink_of(darkness))
        if longest_side(digit) >= smallest:
            return digit, darkness
    return np.zeros_like(sheet), darkness
