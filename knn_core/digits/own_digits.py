"""The digits that one visitor has taught the reader, and the zip that keeps them."""

import zipfile
from collections import Counter
from io import BytesIO

import numpy as np

from knn_core.datasets.digit_files import format_bitmap, read_zip
from knn_core.digits.drawing import Drawing
from knn_core.digits.training import CLASSES, Digits, described, join
from knn_core.digits.views import see
from knn_core.errors import InputError

MAX_OWN_DIGITS = 200
MAX_ZIP_MEGABYTES = 2


def add_drawing(own: Digits | None, drawing: Drawing, label: int) -> Digits:
    """A new set with this drawing in it. The same drawing again replaces its earlier label."""
    if label not in range(CLASSES):
        raise InputError("digit_bad_label", label=label)
    raw, framed = drawing.raw[None], drawing.framed[None]
    return add_digits(own, Digits(framed, np.array([int(label)]), see(raw, framed)))


def add_zip(own: Digits | None, data: bytes, name: str) -> Digits:
    """A new set with every `7_0.txt` of a zip in it."""
    if len(data) > MAX_ZIP_MEGABYTES * 2**20:
        raise InputError("digit_upload_too_large", name=name, limit=MAX_ZIP_MEGABYTES)
    files = read_zip(BytesIO(data), name, MAX_OWN_DIGITS)
    if not files:
        raise InputError("digits_none_in_zip", name=name)
    for file in files:
        if not file.bitmap.any():
            raise InputError("picture_blank", name=str(file.path))
    _, labels, bitmaps = zip(*files, strict=True)
    return add_digits(own, described(np.array(bitmaps), np.array(labels)))


def add_digits(own: Digits | None, new: Digits) -> Digits:
    both = new if own is None else join([own, new])
    keep = list({bitmap.tobytes(): row for row, bitmap in enumerate(both.bitmaps)}.values())
    if len(keep) > MAX_OWN_DIGITS:
        raise InputError("digits_own_full", limit=MAX_OWN_DIGITS)
    seen = {view: features[keep] for view, features in both.seen.items()}
    return Digits(both.bitmaps[keep], both.labels[keep], seen)


def to_zip(own: Digits) -> bytes:
    """Files like the book's: `7_0.txt` is the first 7, filling its frame."""
    zipped, written = BytesIO(), Counter[int]()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for label, bitmap in zip(own.labels, own.bitmaps, strict=True):
            archive.writestr(f"{label}_{written[label]}.txt", format_bitmap(bitmap))
            written[label] += 1
    return zipped.getvalue()
