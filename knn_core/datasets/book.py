"""The data files of Machine Learning in Action, if the user has installed them."""

from collections.abc import Callable
from pathlib import Path

from cachetools import LRUCache, cached

from knn_core.datasets.digit_files import load_digit_files
from knn_core.datasets.folders import data_folder
from knn_core.errors import InputError
from knn_core.pieces import PoliteCondition

DATING_FILES = ("datingTestSet.txt", "datingTestSet2.txt")
DIGITS_FILE = "digits.zip"

Reader = Callable[[Path], object]


def installed_digits() -> Path | None:
    return first_usable(load_digit_files, DIGITS_FILE)[0]


def digits_faults() -> list[InputError]:
    return first_usable(load_digit_files, DIGITS_FILE)[1]


def first_usable(read: Reader, *names: str) -> tuple[Path | None, list[InputError]]:
    """The first of these files that `read` accepts, and what is wrong with those before it."""
    faults = []
    for path in (data_folder() / name for name in names):
        try:
            status = path.stat()
            path.open("rb").close()
        except (FileNotFoundError, NotADirectoryError):
            continue
        except OSError as error:
            faults.append(InputError("book_unreadable", path=str(path), cause=error.strerror))
            continue
        if is_sound(read, path, status.st_mtime_ns, status.st_size):
            return path, faults
        faults.append(InputError("book_damaged", path=str(path)))
    return None, faults


@cached(LRUCache(16), condition=PoliteCondition())
def is_sound(read: Reader, path: Path, modified: int, size: int) -> bool:
    """`modified` and `size` are in the cache's key, so that a replaced file is read again."""
    try:
        read(path)
    except InputError:
        return False
    return True
