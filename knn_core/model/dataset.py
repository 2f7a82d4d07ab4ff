"""A table of numbers with a target, ready for KNN."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from knn_core.arrays import Floats


@dataclass(frozen=True, eq=False)
class Dataset:
    name: str  # says which data this is, in links and on the page
    features: Floats  # (rows, columns), in original units
    target: NDArray[Any]  # places in `classes`, or values where there are none
    columns: tuple[str, ...]
    classes: tuple[str, ...] = ()  # sorted, because a tied vote goes to the first

    def __len__(self) -> int:
        return len(self.target)
