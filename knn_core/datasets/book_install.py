"""Check the book's files, and put them in the user's data folder."""

import io
import zipfile
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

from knn_core.datasets.book import DATING_FILES, DIGITS_FILE
from knn_core.datasets.dating import read_dating
from knn_core.datasets.digit_files import (
    FOLDERS,
    DigitFile,
    format_bitmap,
    in_folder,
    load_digit_files,
    read_folder,
)
from knn_core.datasets.folders import data_folder
from knn_core.errors import InputError


def checked_files(path: Path) -> dict[str, bytes]:
    """What to install from a file or a folder, by the name that it will have."""
    if path.is_dir():
        return checked_folder(path)
    if path.suffix.lower() == ".zip" or zipfile.is_zipfile(path):
        load_digit_files(path)
        return {DIGITS_FILE: path.read_bytes()}
    read_dating(path)
    return {path.name if path.name in DATING_FILES else DATING_FILES[0]: path.read_bytes()}


def checked_folder(folder: Path) -> dict[str, bytes]:
    """The book's Ch02, an unpacked digits.zip, or one of its two folders."""
    folder = folder.resolve()
    if folder.name in FOLDERS:
        return {DIGITS_FILE: zipped_digits(folder.parent)}
    files: dict[str, bytes] = {}
    for name in (*DATING_FILES, DIGITS_FILE):
        if (folder / name).is_file():
            files |= checked_files(folder / name)
    for parent in (folder, folder / "digits"):
        if DIGITS_FILE not in files and any((parent / name).is_dir() for name in FOLDERS):
            files[DIGITS_FILE] = zipped_digits(parent)
    if not files:
        raise InputError("book_nothing_found", name=str(folder))
    return files


def zipped_digits(parent: Path) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for folder in FOLDERS:
            for file in digits_in(parent, folder):
                archive.writestr(str(file.path), format_bitmap(file.bitmap))
    return packed.getvalue()


def digits_in(parent: Path, folder: str) -> Iterable[DigitFile]:
    files = [file._replace(path=folder / file.path) for file in read_folder(parent / folder)]
    return in_folder(files, folder, str(parent))


def install(files: dict[str, bytes]) -> list[Path]:
    """Write beside the target, then rename, so that a running app never sees half a file."""
    folder = data_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=folder) as staging:
            for name, content in files.items():
                Path(staging, name).write_bytes(content)
            return [Path(staging, name).replace(folder / name) for name in files]
    except OSError as error:
        raise InputError("book_cannot_write", folder=str(folder), cause=error.strerror) from error
