"""Tell printed lines from a digit's own straight strokes, and erase them."""

import numpy as np

from knn_core.arrays import Bools
from knn_core.digits.cleanup import Greys
from knn_core.digits.photo.ink import FAINTEST_INK, narrower_than, without_shadows
from knn_core.digits.photo.lines import Line, erase, straight_lines, thickness
from knn_core.digits.photo.marks import main_mark
from knn_core.digits.photo.masks import INK, box, is_small_scan, longest_side, rim, widened


def without_ruling(darkness: Greys, sheet: Bools) -> Greys:
    """Without boxes, ruled or squared lines, and lines to write on."""
    thin = narrower_than(darkness, max(7, max(darkness.shape) // 30))
    level, upright = straight_lines(thin, darkness), straight_lines(thin.T, darkness.T)
    if not level:
        return darkness
    across, down = framework(level, upright, sheet)
    if len(across) + len(down) >= 3:  # fewer may be the strokes of a tightly cropped 4 or 7
        across, down = (
            printed(across, down, darkness, sheet),
            printed(down, across, darkness.T, sheet.T),
        )
        darkness = erased(darkness, across, down)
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
    holds = edge | widened(others, reach)
    lines = [line for line in lines if holds[line.ends].all()]
    # On squared paper any stroke ends near a line, but it is far shorter than they are.
    longest = max(line.length for line in lines) if min(len(lines), len(crossing)) > 3 else 0
    return [line for line in lines if line.length > 0.6 * longest or edge[line.ends].any()]


def printed(lines: list[Line], crossing: list[Line], darkness: Greys, sheet: Bools) -> list[Line]:
    """A stroke too may run from line to line, but makes no corners, and is bolder or alone."""
    if min(len(lines), len(crossing)) > 3:  # on squared paper, `held` has told them by length
        return lines
    reach = 3 + max(sheet.shape) // 50
    tips = np.zeros_like(sheet)
    for line in crossing:
        tips[line.ends[::-1]] = True
    edge, corners = rim(sheet, reach), widened(tips, reach)
    widths = [thickness(line, darkness) for line in lines]
    usual = np.median(widths + [thickness(line, darkness.T) for line in crossing])
    return [
        line
        for line, width in zip(lines, widths, strict=True)
        if edge[line.ends].any()
        or corners[line.ends].all()
        or (len(lines) > 1 and width <= max(1.3 * usual, usual + 1))
    ]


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
