"""Helen's ratings: the book's table where it is installed, and a simulated one."""

from functools import lru_cache
from pathlib import Path

import numpy as np
from pandas.api.types import is_numeric_dtype

from knn_core.arrays import Floats, Ints
from knn_core.datasets.book import DATING_FILES, first_usable
from knn_core.datasets.folders import SHIPPED
from knn_core.errors import InputError
from knn_core.model.dataset import Dataset
from knn_core.tables.labels import label_key
from knn_core.tables.table import read_table

COLUMNS = ("miles", "gaming", "ice_cream")
CLASSES = ("didntLike", "largeDoses", "smallDoses")
NUMBERED_CLASSES = {"1": "didntLike", "2": "smallDoses", "3": "largeDoses"}
RATINGS = {
    spelling: CLASSES.index(name)
    for number, name in NUMBERED_CLASSES.items()
    for spelling in (number, label_key(name))
}
FEWEST_PEOPLE, MOST_PEOPLE = 200, 5_000  # the book's split tests 100, and the page draws them all
SIMULATED_FILE = SHIPPED / "dating_simulated.csv"


def installed_dating() -> Path | None:
    return first_usable(read_dating, *DATING_FILES)[0]


def dating_faults() -> list[InputError]:
    return first_usable(read_dating, *DATING_FILES)[1]


def dating_sources() -> tuple[str, ...]:
    """The sources that `load_dating` can load now, the default first."""
    return ("book", "simulated") if installed_dating() else ("simulated",)


def load_dating(source: str) -> Dataset:
    path = {"book": installed_dating(), "simulated": SIMULATED_FILE}.get(source)
    if path is None:
        if source == "book" and (faults := dating_faults()):
            raise faults[0]
        raise InputError("dating_not_installed", source=source)
    return cached_dating(source, path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def cached_dating(source: str, path: Path, modified: int) -> Dataset:
    """`modified` is in the cache's key, so that a replaced file is read again."""
    features, target = read_dating(path)
    features.flags.writeable = target.flags.writeable = False  # every visitor shares them
    return Dataset(source, features, target, COLUMNS, CLASSES)


def read_dating(path: Path) -> tuple[Floats, Ints]:
    """Three numbers and a rating for each person, however the file was saved."""
    table = read_table(path)
    row_numbers = [name for name, reason in table.useless.items() if reason == "row_number"]
    frame = table.frame.drop(columns=row_numbers).dropna(axis=1, how="all")
    if frame.shape[1] != 4 or not all(map(is_numeric_dtype, frame.dtypes.iloc[:3])):
        raise InputError("dating_wrong_columns", name=path.name)
    features = frame.iloc[:, :3].to_numpy(float).copy()
    ratings = frame.iloc[:, 3].astype("str").fillna("").str.removesuffix(".0").map(label_key)
    target = ratings.map(RATINGS).to_numpy(float)
    if (unusable := np.isnan(features).any(axis=1) | np.isnan(target)).any():
        raise InputError("dating_bad_row", name=path.name, row=table.file_rows[unusable][0])
    if not FEWEST_PEOPLE <= len(frame) <= MOST_PEOPLE:
        size = {"rows": len(frame), "fewest": FEWEST_PEOPLE, "most": MOST_PEOPLE}
        raise InputError("dating_wrong_size", name=path.name, **size)
    return features, target.astype(np.intp)
