"""Digits as the book stores them: `7_12.txt` is a 7, written as 32 lines of 32 zeros and ones."""

import re
import zipfile
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

import numpy as np
from charset_normalizer import from_bytes

from knn_core.arrays import Bools, Floats, Ints
from knn_core.batches import batches
from knn_core.errors import InputError
from knn_core.zips import ZIP_FAULTS

SIDE = 32
MAX_FILES = 20_000
MAX_FILE_BYTES = 16_000  # a digit takes about 1,100
FOLDERS = ("trainingDigits", "testDigits")
DIGIT_NAME = re.compile(r"([0-9])_.*\.txt", re.IGNORECASE)


class DigitSplit(NamedTuple):
    """Each digit is a row of 1,024 zeros and ones."""

    train: Floats
    train_labels: Ints
    test: Floats
    test_labels: Ints


class DigitFile(NamedTuple):
    path: PurePosixPath
    label: int
    bitmap: Bools


class Entry(NamedTuple):
    """A file in a zip or a folder, not yet read."""

    path: PurePosixPath
    size: int
    read: Callable[[], bytes]


def load_digit_files(path: str | Path) -> DigitSplit:
    """Read `trainingDigits/` and `testDigits/` from a zip or a folder, in order of file name."""
    path = Path(path)
    if not path.exists():
        raise InputError("digits_not_found", name=str(path))
    files = read_folder(path) if path.is_dir() else read_zip(path, path.name)
    train, test = (in_folder(files, folder, path.name) for folder in FOLDERS)
    return DigitSplit(*as_rows(train), *as_rows(test))


def in_folder(files: list[DigitFile], folder: str, source: str) -> list[DigitFile]:
    found = [file for file in files if file.path.parent.name.lower() == folder.lower()]
    if not found:
        raise InputError("digits_folder_missing", name=source, folder=folder)
    return found


def as_rows(files: list[DigitFile]) -> tuple[Floats, Ints]:
    rows = np.array([file.bitmap.ravel() for file in files], dtype=float)
    return rows, np.array([file.label for file in files])


def read_folder(folder: Path) -> list[DigitFile]:
    """Every digit file in a folder, at any depth."""
    entries = (
        Entry(PurePosixPath(*file.relative_to(folder).parts), file.stat().st_size, file.read_bytes)
        for file in folder.rglob("*")
        if file.is_file()
    )
    return read_entries(entries, folder.name, MAX_FILES)


def read_zip(
    zipped: Path | IO[bytes],
    name: str,
    max_files: int = MAX_FILES,
    names: re.Pattern[str] = DIGIT_NAME,
) -> list[DigitFile]:
    """Every digit file in a zip, at any depth."""
    try:
        with zipfile.ZipFile(zipped) as archive:
            entries = (
                Entry(
                    PurePosixPath(member.filename.replace("\\", "/")),
                    member.file_size,
                    partial(read_member, archive, member),
                )
                for member in archive.infolist()
            )
            return read_entries(entries, name, max_files, names)
    except InputError:
        raise
    except ZIP_FAULTS as error:
        raise InputError("digits_bad_zip", name=name) from error


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile expands the other methods whole, however much that is.
        raise InputError("digits_zip_method", name=member.filename)
    with archive.open(member) as file:
        return file.read(MAX_FILE_BYTES)  # a zip can understate a size


def read_entries(
    entries: Iterable[Entry], source: str, max_files: int, names: re.Pattern[str] = DIGIT_NAME
) -> list[DigitFile]:
    """Check the limits, and only then read. Notes and macOS's `._` files are passed over."""
    named = (entry for entry in entries if names.fullmatch(entry.path.name))
    digits = sorted(islice(named, max_files + 1), key=lambda entry: entry.path)
    if len(digits) > max_files:
        raise InputError("digits_too_many", name=source, limit=max_files)
    for entry in digits:
        check_size(entry.size, str(entry.path))
    return [
        DigitFile(path, int(path.name[0]), parse_bitmap(read(), str(path)))
        for batch in batches(len(digits), SIDE * SIDE, 16 * SIDE * SIDE)
        for path, _, read in digits[batch]
    ]


def check_size(size: int, name: str) -> None:
    if size > MAX_FILE_BYTES:
        raise InputError("digit_file_too_large", name=name, limit=MAX_FILE_BYTES)


def parse_bitmap(data: bytes, name: str) -> Bools:
    """One file's 32 × 32 pixels. Blank lines and spaces do not count."""
    check_size(len(data), name)
    text = from_bytes(data, cp_isolation=["utf_8", "utf_16"], threshold=1).best()
    if text is None:
        raise InputError("digit_not_text", name=name)
    lines = enumerate(str(text).splitlines(), start=1)
    rows = {number: row for number, line in lines if (row := "".join(line.split()))}
    for number, row in rows.items():
        if other := row.strip("01"):
            raise InputError("digit_bad_character", name=name, row=number, character=other[0])
        if len(row) != SIDE:
            raise InputError("digit_row_length", name=name, row=number, length=len(row))
    if len(rows) != SIDE:
        raise InputError("digit_row_count", name=name, rows=len(rows))
    characters = np.frombuffer("".join(rows.values()).encode(), dtype=np.uint8)
    return characters.reshape(SIDE, SIDE) == ord("1")


def format_bitmap(bitmap: Bools) -> str:
    """The text of one digit file."""
    return "".join("".join(row) + "\n" for row in np.where(bitmap, "1", "0"))
