"""Generated digits: pen styles written by a simulated hand, in `generate/`.

The real training digits share one country's habits. These add other ways to write each digit.
Generated digits are only ever training digits.
"""

from pathlib import Path

import numpy as np

from knn_core.arrays import Bools, Ints
from knn_core.digits.disturb import rotate, thin

STORED = Path(__file__).with_name("generated_digits.npz")  # choosing them takes minutes


def generated_digits(path: Path = STORED) -> tuple[Bools, Ints]:
    """(digits, 32, 32) bitmaps and their labels."""
    with np.load(path) as file:
        return np.unpackbits(file["rows"], axis=2).view(bool), file["labels"].astype(np.intp)


def store(bitmaps: Bools, labels: Ints, styles_checksum: int, path: Path = STORED) -> None:
    rows = np.packbits(bitmaps, axis=2)
    np.savez_compressed(path, rows=rows, labels=labels.astype(np.uint8), styles=styles_checksum)


def lighter_copies(bitmaps: Bools, labels: Ints) -> tuple[Bools, Ints]:
    """Real training digits as a thinner pen would write them, turned a little each way."""
    lighter = thin(bitmaps, 1)
    return np.concatenate([rotate(lighter, 10), rotate(lighter, -10)]), np.tile(labels, 2)
