"""Tell printed lines from a digit's own straight strokes, and erase them."""

import numpy as np
from scipy import ndimage

from knn_core.arrays import Bools
from knn_core.digits.cleanup import Greys
from knn_core.digits.photo.ink import FAINTEST_INK, narrower_than, without_shadows
from knn_core.digits.photo.lines import Line, erase, straight_lines, thickness
from knn_core.digits.photo.marks import main_mark
from knn_core.digits.photo.masks import INK, box, is_small_scan, longest_side, rim


def without_ruling(darkness: Greys, sheet: Bools) -> Greys:
    """Without boxes, ruled or squared lines, and lines to write on."""
    thin = narrower_than(darkness, max(7, max(darkness.shape) // 30))
    level, upright = straight_lines(thin, darkness), straight_lines(thin.T, darkness.T)
    if not level:
        return darkness
    across, down = framework(level, upright, sheet)
    if len(across) + len(down) >= 3:  # fewer may be the strokes of a tightly cropped 4 or 7
        darkness = erased(darkness, across, without_a_one(down, darkness.T))
        level = [line for line in level if not any(line is gone for gone in across)]
    return without_underlines(darkness, level, sheet)


def erased(darkness: Greys, level: list[Line], upright: list[Line]) -> Greys:
    darkness = darkness.copy()
    for lines, turned in (level, darkness), (upright, darkness.T):
        for line in lines:
            erase(line, turned)
    return darkness


def framework(
    level: list[Line], upright: list[Line], sheet: Bools
) -> tuple[list[Line], list[Line]]:
    """The lines with no loose end: each runs off the sheet, or meets another such line."""
    reach = 3 + max(sheet.shape) // 50
    edge = rim(sheet, reach)
    while True:
        count = len(level) + len(upright)
        level, upright = held(level, upright, edge, reach), held(upright, level, edge.T, reach)
        if len(level) + len(upright) == count:
            return level, upright


def held(lines: list[Line], crossing: list[Line], edge: Bools, reach: int) -> list[Line]:
    others = np.zeros_like(edge)
    for line in crossing:
        others[line.columns, line.rows.astype(int)] = True
    holds = edge | ndimage.maximum_filter(others, 2 * reach + 1)

    def ends_on(area: Bools, line: Line) -> Bools:
        return area[line.rows[[0, -1]].astype(int), line.columns[[0, -1]]]

    lines = [line for line in lines if ends_on(holds, line).all()]
    # On squared paper any stroke ends near a line, but it is far shorter than they are.
    longest = max(line.length for line in lines) if min(len(lines), len(crossing)) > 3 else 0
    return [line for line in lines if line.length > 0.6 * longest or ends_on(edge, line).any()]


def without_a_one(upright: list[Line], darkness: Greys) -> list[Line]:
    """A straight 1 may run from its box's top to its bottom, but is bolder than the sides."""
    if len(upright) != 3:
        return upright
    left, middle, right = sorted(upright, key=lambda line: line.rows.mean())
    bolder = thickness(middle, darkness) > 1.3 * max(
        thickness(left, darkness), thickness(right, darkness)
    )
    return [left, right] if bolder else upright


def without_underlines(darkness: Greys, level: list[Line], sheet: Bools) -> Greys:
    """The longest lines go if they pass the other ink at both ends, or are far longer."""
    if not level or is_small_scan(darkness):
        return darkness
    longest = max(level, key=lambda line: line.length)
    rest = erased(darkness, [line for line in level if line.length > 0.8 * longest.length], [])
    ink = without_shadows(rest, sheet)
    if ink.max() <= FAINTEST_INK:
        return rest
    digit = main_mark(ink > max(INK * ink.max(), FAINTEST_INK))
    columns = box(digit)[1]
    overhang = min(columns.start - longest.columns[0], longest.columns[-1] - columns.stop)
    size = longest_side(digit)
    passes = overhang > size / 20 and longest.length > 0.9 * size
    return rest if passes or longest.length > 1.6 * size else darkness
