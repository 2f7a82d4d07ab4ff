"""Generated digits: pen styles written by a simulated hand, in `generate/`.

The real training digits share one country's habits. These add other ways to write each digit.
Generated digits are only ever training digits.
"""

from pathlib import Path

import numpy as np

from knn_core.arrays import Bools, Ints
from knn_core.datasets.builtin_digits import builtin_digits
from knn_core.datasets.digit_files import SIDE
from knn_core.digits.disturb import rotate, thin
from knn_core.digits.views import Seen, see

STORED = Path(__file__).with_name("generated_digits.npz")  # choosing them takes minutes
FEATURES = STORED.with_name("generated_features.npz")  # or every start would work them out


def generated_digits(path: Path = STORED) -> tuple[Bools, Ints]:
    """(digits, 32, 32) bitmaps and their labels."""
    with np.load(path) as file:
        return np.unpackbits(file["rows"], axis=2).view(bool), file["labels"].astype(np.intp)


def store(bitmaps: Bools, labels: Ints, styles_checksum: int, path: Path = STORED) -> None:
    rows = np.packbits(bitmaps, axis=2)
    np.savez_compressed(path, rows=rows, labels=labels.astype(np.uint8), styles=styles_checksum)


def all_generated() -> tuple[Bools, Ints]:
    """The simulated hand's digits, and then the lighter copies."""
    real = builtin_digits()
    copies, labels = lighter_copies(real.train.reshape(-1, SIDE, SIDE) > 0, real.train_labels)
    written, written_labels = generated_digits()
    return np.concatenate([written, copies]), np.concatenate([written_labels, labels])


def store_features() -> None:
    bitmaps, labels = all_generated()
    seen, written = see(bitmaps, bitmaps), len(generated_digits()[1])
    np.savez_compressed(
        FEATURES,
        copies=np.packbits(bitmaps[written:], axis=2),
        labels=labels.astype(np.uint8),
        cleaned=np.packbits(seen["cleaned"], axis=2),
        directions=seen["directions"],
    )


def stored_features() -> tuple[Bools, Ints, Seen]:
    """`all_generated`, and what each view sees of them."""
    with np.load(FEATURES) as file:
        copies = np.unpackbits(file["copies"], axis=2).view(bool)
        bitmaps = np.concatenate([generated_digits()[0], copies])
        seen: Seen = {
            "raw": bitmaps.view(np.uint8),
            "cleaned": np.unpackbits(file["cleaned"], axis=2),
            "directions": file["directions"],
        }
        return bitmaps, file["labels"].astype(np.intp), seen


def lighter_copies(bitmaps: Bools, labels: Ints) -> tuple[Bools, Ints]:
    """Real training digits as a thinner pen would write them, turned a little each way."""
    lighter = thin(bitmaps, 1)
    return np.concatenate([rotate(lighter, 10), rotate(lighter, -10)]), np.tile(labels, 2)
