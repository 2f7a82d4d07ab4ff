"""The data files of Machine Learning in Action, if the user has installed them."""

from pathlib import Path

from knn_core.datasets.folders import data_folder

DATING_FILES = ("datingTestSet.txt", "datingTestSet2.txt")
DIGITS_FILE = "digits.zip"


def installed_dating() -> Path | None:
    return first_installed(*DATING_FILES)


def installed_digits() -> Path | None:
    return first_installed(DIGITS_FILE)


def first_installed(*names: str) -> Path | None:
    paths = (data_folder() / name for name in names)
    return next((path for path in paths if path.is_file()), None)
