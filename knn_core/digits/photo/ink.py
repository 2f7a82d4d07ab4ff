"""Tell ink from paper, whatever their shades and the light."""

import numpy as np
from scipy import ndimage

from knn_core.arrays import Bools
from knn_core.digits.cleanup import Greys
from knn_core.digits.photo.masks import TOUCHING, centrality, is_small_scan, rim, scaled

FAINTEST_INK = 0.08  # darker than the paper around it by this share
DEEPEST_SHADOW = 0.65


def readings(picture: Greys, sheet: Bools) -> list[Greys]:
    """The sheet as it is, and before that its negative if it seems to be chalk on a board."""
    picture = ndimage.gaussian_filter(picture, max(picture.shape) / 700)
    return [1 - picture, picture] if is_light_on_dark(picture, sheet) else [picture]


def ink_darkness(picture: Greys, sheet: Bools) -> Greys:
    """How much darker than the paper around it each pixel is."""
    # Closing paints over anything narrower than its window, and leaves wide shadows as they are.
    papers = [ndimage.grey_closing(picture, max(picture.shape) * n // 15 | 1) for n in (2, 6)]
    narrow, broad = ((paper - picture) / np.maximum(paper, 0.2) * sheet for paper in papers)
    darkness = broad if is_small_scan(picture) or is_close_up(narrow, broad) else narrow
    # Not the median: a tight crop can be half ink.
    return (darkness - np.percentile(darkness[sheet], 25)) * sheet


def is_close_up(narrow: Greys, broad: Greys) -> bool:
    """Is the broad window needed? Yes for deep marks, bold strokes, or no finer ones."""
    missed = (broad - narrow) / (1 - narrow.clip(max=0.9))
    middle = centrality(broad.shape) > 0.3
    deep = (missed[middle] > DEEPEST_SHADOW).sum() > 0.01 * middle.sum()
    edges = edge_strength(narrow)
    bold = edge_strength(ndimage.grey_opening(narrow, max(narrow.shape) // 14)) > 0.22 * edges
    return bool(deep or bold or edges < 0.15 * edge_strength(broad))


def is_light_on_dark(picture: Greys, sheet: Bools) -> bool:
    """Ink is the side on which a few pixels differ greatly from their surroundings."""

    def skew(cells: int, window: int) -> float:
        coarse = ndimage.median_filter(scaled(picture, (cells, cells)), window, mode="nearest")
        marks = (picture - scaled(coarse, picture.shape))[sheet]
        return float((marks * marks * marks).mean() / (marks.std() + 0.01) ** 3)

    fine = skew(64, 7)  # not misled by shadows, but blind to a broad pen
    if abs(fine) > 3:
        return fine > 0
    if not is_small_scan(picture):
        # Painting over the ink leaves plain paper. Painting over the paper leaves a blot.
        small = scaled(picture, (96, 96))
        weights = centrality(small.shape) * (scaled(sheet.astype(np.float32), small.shape) > 0.5)
        edges, dark_gone, light_gone = (
            (ndimage.morphological_gradient(one, 2) * weights).sum()
            for one in (small, ndimage.grey_closing(small, 13), ndimage.grey_opening(small, 13))
        )
        if abs(dark_gone - light_gone) > 0.08 * edges and min(dark_gone, light_gone) < 0.75 * edges:
            return bool(light_gone < dark_gone)
    return skew(16, 15) > 0


def narrower_than(darkness: Greys, window: int) -> Greys:
    """Only the marks into which a square window does not fit."""
    broad = ndimage.grey_opening(darkness, window | 1).clip(0, 0.8)
    return (darkness - broad) / (1 - broad)


def without_shadows(darkness: Greys, sheet: Bools) -> Greys:
    """A shadow falls in from the rim, is far broader than the strokes, or has no sharp edge."""
    side = max(darkness.shape)
    broad = ndimage.grey_opening(darkness, side // 14 | 1).clip(0)
    patches, _ = ndimage.label(broad > FAINTEST_INK / 2)
    wide = ndimage.minimum_filter(patches > 0, side // 6)
    fallen = np.intersect1d(patches[rim(sheet, 2)], patches[wide])
    fallen = np.setdiff1d(fallen, patches[broad > DEEPEST_SHADOW])
    shade = broad * np.isin(patches, fallen)
    lit = (darkness - shade) / (1 - shade)
    if edge_strength(lit) > 0.1 * edge_strength(darkness):  # or else the "shadow" was the digit
        darkness = lit
    edges = edge_strength(darkness)
    for window in () if is_small_scan(darkness) else (side // 32, side // 16):
        if edge_strength(narrower_than(darkness, window)) > 0.7 * edges:
            darkness = narrower_than(darkness, 2 * window)  # twice, for where strokes meet
            break
    patches, _ = ndimage.label(darkness > FAINTEST_INK, TOUCHING)
    sharp = ndimage.gaussian_gradient_magnitude(darkness, side / 200) * side / 200 > 0.02
    return darkness * np.isin(patches, np.r_[0, patches[sharp]])


def edge_strength(darkness: Greys) -> float:
    steps = ndimage.morphological_gradient(darkness, 3)
    return float(np.square(steps[steps > FAINTEST_INK]).sum())
