"""The digits that one visitor has taught the reader, and the zip that keeps them."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Sequence
from io import BytesIO
from pathlib import PurePosixPath

import numpy as np

from knn_core.datasets.digit_files import format_bitmap, read_zip
from knn_core.digits.drawing import Drawing
from knn_core.digits.training import Digits
from knn_core.digits.views import see
from knn_core.errors import InputError

MAX_OWN_DIGITS = 200
MAX_ZIP_MEGABYTES = 2
RAW_NAME = re.compile(r"[0-9]_.*\.raw")  # not .txt, so that no reader takes it for another digit

Taught = tuple[Drawing, int]  # with its label


def as_digits(taught: Sequence[Taught]) -> Digits:
    drawings, labels = zip(*taught, strict=True)
    raw, framed = np.array([(one.raw, one.framed) for one in drawings]).swapaxes(0, 1)
    return Digits(framed, np.array(labels), see(raw, framed))


def to_zip(taught: Iterable[Taught]) -> bytes:
    """Files like the book's: `7_0.txt` is the first 7, filling its frame."""
    zipped, written = BytesIO(), Counter[int]()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for drawing, label in taught:
            path = PurePosixPath(f"{label}_{written[label]}.txt")
            archive.writestr(str(path), format_bitmap(drawing.framed))
            archive.writestr(str(raw_path(path)), format_bitmap(drawing.raw))
            written[label] += 1
    return zipped.getvalue()


def raw_path(path: PurePosixPath) -> PurePosixPath:
    """The file that holds the same digit where it lay on the pad."""
    return path.parent / "as-drawn" / f"{path.stem}.raw"


def from_zip(data: bytes, name: str) -> list[Taught]:
    """Every `7_0.txt` of a zip. One with no raw file was drawn just as it is."""
    files = read_zip(BytesIO(data), name, MAX_OWN_DIGITS)
    if not files:
        raise InputError("digits_none_in_zip", name=name)
    for file in files:
        if not file.bitmap.any():
            raise InputError("picture_blank", name=str(file.path))
    raw = {one.path: one.bitmap for one in read_zip(BytesIO(data), name, MAX_OWN_DIGITS, RAW_NAME)}
    return [(Drawing(raw.get(raw_path(path), ink), ink), label) for path, label, ink in files]
