"""Put columns on one scale, so that no unit decides the distance."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from knn_core.arrays import Floats
from knn_core.checks import check_choice, check_finite

Scaling = Literal["none", "minmax", "zscore"]
SCALINGS: tuple[Scaling, ...] = ("none", "minmax", "zscore")


@dataclass(frozen=True)
class Scaler:
    """(x - origin) / unit, column by column."""

    origin: Floats
    unit: Floats

    def __call__(self, rows: Floats) -> Floats:
        return (rows - self.origin) / self.unit

    def or_same(self, rows: Floats) -> Floats:
        """The scaled rows, with no copy where they would not change."""
        return self(rows) if self.origin.any() or (self.unit != 1).any() else rows


def fit_scaler(train: Floats, scaling: Scaling) -> Scaler:
    """Learn the scale from training rows only: test rows stand for data not yet seen."""
    check_choice("scaling", scaling, SCALINGS)
    if scaling == "none":
        return Scaler(np.zeros(train.shape[1]), np.ones(train.shape[1]))
    check_finite(train)
    # A constant column has no spread to divide by; like scikit-learn, we only shift it.
    varies = (span := np.ptp(train, axis=0)) > 0
    minmax = Scaler(train.min(axis=0), np.where(varies, span, 1.0))
    if scaling == "minmax":
        return minmax
    deviation = minmax(train).std(axis=0) * span  # squares of 0..1 cannot overflow
    return Scaler(train.mean(axis=0), np.where(varies, deviation, 1.0))
