"""Small changes that no human reader would mind."""

import zlib
from typing import Literal, NamedTuple

import numpy as np
from PIL import Image

from knn_core.arrays import Bools
from knn_core.datasets.digit_files import SIDE
from knn_core.digits.drawing import Drawing, from_bitmap, places_on_pad
from knn_core.digits.photo.masks import box
from knn_core.digits.photo.redraw import shrunk

Change = Literal["none", "shift", "rotate", "thin", "speckle"]


class Disturbance(NamedTuple):
    change: Change = "none"
    amount: int = 0

    def apply(self, bitmaps: Bools) -> Bools:
        """(digits, 32, 32) bitmaps, changed."""
        changes = {"shift": shift, "rotate": rotate, "thin": thin, "speckle": speckle}
        return changes[self.change](bitmaps, self.amount) if self.amount else bitmaps

    def of(self, drawing: Drawing) -> Drawing | None:
        """The drawing after the change, both on the pad and close up. None if no ink is left."""
        if not self.amount:
            return drawing
        raw = self.apply(drawing.raw[None])[0]
        if np.array_equal(drawing.raw, drawing.framed):  # a test digit has no close-up of its own
            return from_bitmap(raw)
        framed = self.close_up(drawing)
        return Drawing(raw, framed) if raw.any() and framed.any() else from_bitmap(raw)

    def close_up(self, drawing: Drawing) -> Bools:
        """The frame follows the digit, so a move costs it only the ink that leaves the pad."""
        if self.change in ("thin", "speckle"):
            return self.apply(drawing.framed[None])[0]
        back = self._replace(amount=-self.amount)
        stays = back.apply(self.apply(np.ones((1, SIDE, SIDE), dtype=bool)))[0]
        framed = drawing.framed.copy()
        framed[framed.nonzero()] = stays[tuple(places_on_pad(drawing).astype(int).T[::-1])]
        if self.change == "shift" or not framed.any():
            return framed
        turned = self.apply(np.pad(framed, SIDE // 4)[None])[0]
        return shrunk(turned[box(turned)], SIDE) > 0.5 if turned.any() else framed


def shift(bitmaps: Bools, pixels: int) -> Bools:
    """To the right. Ink that passes the edge is lost."""
    source = np.arange(SIDE) - pixels
    return np.roll(bitmaps, pixels, axis=2) & (source >= 0) & (source < SIDE)


def rotate(bitmaps: Bools, degrees: int) -> Bools:
    pictures = (Image.fromarray(bitmap.astype(np.float32)) for bitmap in bitmaps)
    turned = [np.asarray(one.rotate(-degrees, Image.Resampling.BILINEAR)) for one in pictures]
    return np.array(turned) >= 0.5


def thin(bitmaps: Bools, pixels: int) -> Bools:
    """Peel the ink from each side in turn, but never cut a line."""
    for _ in range(4 * pixels):
        around = np.pad(bitmaps, [(0, 0), (1, 1), (1, 1)])
        above, beside, below = around[:, :-2], around[:, 1:-1], around[:, 2:]
        corner = above & ~beside  # ink that may hang on by this pixel alone
        spare = ~above[..., 1:-1] & below[..., 1:-1] & ~corner[..., :-2] & ~corner[..., 2:]
        bitmaps = np.rot90(bitmaps & ~spare, axes=(1, 2))
    return bitmaps


def speckle(bitmaps: Bools, percent: int) -> Bools:
    """Flip pixels at random. Each bitmap is its own seed, so it fares the same in any company."""
    seeds = (zlib.crc32(bitmap.tobytes()) for bitmap in bitmaps)
    luck = np.array([np.random.default_rng(seed).random((SIDE, SIDE)) for seed in seeds])
    return bitmaps ^ (luck < percent / 100)
