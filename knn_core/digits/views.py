"""Three ways to turn a digit into a row of numbers. KNN is the same in all three."""

from typing import Literal, get_args

import numpy as np

from knn_core.arrays import Bools, Bytes
from knn_core.digits.cleanup import Greys, clean_up
from knn_core.digits.directions import stroke_directions

View = Literal["raw", "cleaned", "directions"]
Seen = dict[View, Bytes]

VIEWS: tuple[View, ...] = get_args(View)
BEST_VIEW: View = "directions"
BATCH = 128  # small enough to stay in the processor's cache


def see(raw: Bools, framed: Bools) -> Seen:
    """What each view sees of (digits, 32, 32) bitmaps."""
    cleaned = [clean_up(framed[start : start + BATCH]) for start in range(0, len(framed), BATCH)]
    return {
        "raw": raw.astype(np.uint8),
        "cleaned": np.concatenate([black_and_white(batch) for batch in cleaned]),
        "directions": np.concatenate([stroke_directions(batch) for batch in cleaned]),
    }


def black_and_white(pictures: Greys) -> Bytes:
    return (pictures > 0.25 * pictures.max(axis=(1, 2), keepdims=True)).astype(np.uint8)
