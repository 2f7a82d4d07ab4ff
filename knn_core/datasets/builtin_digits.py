"""1,797 real digits that work offline: UCI's optdigits, by E. Alpaydin and C. Kaynak.

scikit-learn ships them only as the ink count of each 4 × 4 block, so the 32 × 32 bitmaps here
are restored, not original.
"""

from functools import cache

import numpy as np
from scipy import ndimage
from sklearn.datasets import load_digits

from knn_core.arrays import Bools, Floats
from knn_core.batches import batches
from knn_core.datasets.digit_files import SIDE, DigitSplit

BLOCK = 4
BLOCKS = SIDE // BLOCK
TRAINING_ROWS = 1200  # the file goes writer by writer, so most test writers are new


@cache
def builtin_digits() -> DigitSplit:
    """The restored bitmaps, split in file order. The arrays are shared, and so read-only."""
    digits = load_digits()
    restored = [restore_bitmaps(digits.images[few]) for few in batches(len(digits.images), SIDE**2)]
    rows = np.concatenate(restored).reshape(-1, SIDE * SIDE).astype(float)
    labels = digits.target
    rows.flags.writeable = labels.flags.writeable = False
    n = TRAINING_ROWS
    return DigitSplit(rows[:n], labels[:n], rows[n:], labels[n:])


def restore_bitmaps(counts: Floats) -> Bools:
    """Enlarge (digits, 8, 8) counts smoothly, then ink the n darkest pixels of each block."""
    enlarge = ndimage.zoom(np.eye(BLOCKS), (BLOCK, 1), mode="grid-constant", grid_mode=True)
    darkness = (enlarge @ counts @ enlarge.T).round(6)  # so that every machine breaks ties alike
    blocks = darkness.reshape(-1, BLOCKS, BLOCK, BLOCKS, BLOCK).swapaxes(2, 3)
    order = np.argsort(-blocks.reshape(*counts.shape, BLOCK**2), axis=-1, kind="stable")
    inked = order.argsort(axis=-1) < counts[..., None]
    return inked.reshape(blocks.shape).swapaxes(2, 3).reshape(-1, SIDE, SIDE)
