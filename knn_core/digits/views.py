"""Three ways to turn a digit into a row of numbers. KNN is the same in all three."""

from typing import Literal, get_args

import numpy as np

from knn_core.arrays import Bools, Bytes
from knn_core.batches import batches
from knn_core.digits.cleanup import Greys, clean_up
from knn_core.digits.directions import stroke_directions

View = Literal["raw", "cleaned", "directions"]
Seen = dict[View, Bytes]

VIEWS: tuple[View, ...] = get_args(View)
BEST_VIEW: View = "directions"
BATCH = 128  # small enough to stay in the processor's cache


def see(raw: Bools, framed: Bools) -> Seen:
    """What each view sees of (digits, 32, 32) bitmaps."""
    cleaned, directions = [], []
    for batch in batches(len(framed), 1, BATCH):
        pictures = clean_up(framed[batch])
        cleaned.append(black_and_white(pictures))
        directions.append(stroke_directions(pictures))
    return {
        "raw": raw.view(np.uint8),
        "cleaned": np.concatenate(cleaned),
        "directions": np.concatenate(directions),
    }


def black_and_white(pictures: Greys) -> Bytes:
    return (pictures > 0.25 * pictures.max(axis=(1, 2), keepdims=True)).astype(np.uint8)
