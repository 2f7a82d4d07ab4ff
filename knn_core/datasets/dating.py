"""Helen's ratings: the book's table where it is installed, and a simulated one."""

from functools import lru_cache
from pathlib import Path

import numpy as np
import pandas as pd

from knn_core.datasets.book import installed_dating
from knn_core.datasets.dataset import Dataset
from knn_core.datasets.folders import SHIPPED
from knn_core.errors import InputError

COLUMNS = ("miles", "gaming", "ice_cream")
CLASSES = ("didntLike", "largeDoses", "smallDoses")
NUMBERED_CLASSES = {"1": "didntLike", "2": "smallDoses", "3": "largeDoses"}
SIMULATED_FILE = SHIPPED / "dating_simulated.csv"


def dating_sources() -> tuple[str, ...]:
    """The sources that `load_dating` can load now, the default first."""
    return ("book", "simulated") if installed_dating() else ("simulated",)


def load_dating(source: str) -> Dataset:
    path = {"book": installed_dating(), "simulated": SIMULATED_FILE}.get(source)
    if path is None:
        raise InputError("dating_not_installed", source=source)
    return cached_dating(source, path, path.stat().st_mtime_ns)


@lru_cache(maxsize=4)
def cached_dating(source: str, path: Path, modified: int) -> Dataset:
    """`modified` is in the cache's key, so that a replaced file is read again."""
    frame = pd.read_csv(path) if source == "simulated" else pd.read_csv(path, sep="\t", header=None)
    ratings = frame.iloc[:, 3].astype(str).replace(NUMBERED_CLASSES)
    features = frame.iloc[:, :3].to_numpy(float)
    target = np.searchsorted(CLASSES, ratings.to_numpy(str))
    features.flags.writeable = target.flags.writeable = False  # every visitor shares them
    return Dataset(source, features, target, COLUMNS, CLASSES)
