"""Put columns on one scale, so that no unit decides the distance."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from knn_core.arrays import Floats

Scaling = Literal["none", "minmax", "zscore"]
SCALINGS: tuple[Scaling, ...] = ("none", "minmax", "zscore")


@dataclass(frozen=True)
class Scaler:
    """(x - origin) / unit, column by column."""

    origin: Floats
    unit: Floats

    def __call__(self, rows: Floats) -> Floats:
        return (rows - self.origin) / self.unit


def fit_scaler(train: Floats, scaling: Scaling) -> Scaler:
    """Learn the scale from training rows only: test rows stand for data not yet seen."""
    if scaling == "none":
        return Scaler(np.zeros(train.shape[1]), np.ones(train.shape[1]))
    span = np.ptp(train, axis=0)
    if scaling == "minmax":
        origin, unit = train.min(axis=0), span
    else:
        origin, unit = train.mean(axis=0), train.std(axis=0)
    # A constant column has no spread to divide by; like scikit-learn, we only shift it.
    return Scaler(origin, np.where(span > 0, unit, 1.0))
