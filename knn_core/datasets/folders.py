"""Where data files live."""

import os
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

ROOT = Path(__file__).parents[2]
IN_WHEEL = ROOT / "knn_lab" / "_app" / "data"
SHIPPED = IN_WHEEL if IN_WHEEL.is_dir() else ROOT / "data"


def data_folder() -> Path:
    """The user's own folder, for files that we may not ship."""
    return Path(os.environ.get("KNN_LAB_DATA") or usual_folder())


@cache
def usual_folder() -> Path:
    return user_data_path("knn-lab", appauthor=False)
