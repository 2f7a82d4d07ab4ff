"""Work on a table goes a column at a time, so that it can be paused."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from knn_core.pieces import pace


def columns_of(frame: pd.DataFrame) -> Iterator[tuple[Any, pd.Series]]:
    for name, column in frame.items():
        pace.get().between_pieces()
        yield name, column
