"""Single precision, for the kernels that only estimate distances: it is twice as fast."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.batches import batches

Singles = NDArray[np.float32]

EPSILON = float(np.finfo(np.float32).eps)
TINY = float(np.finfo(np.float32).tiny)
HUGE = float(np.finfo(np.float32).max)


@dataclass(frozen=True)
class Frame:
    """Moves the bulk of the data to about -1..1, where float32 is at its best."""

    centre: Floats
    unit: float

    @classmethod
    def around(cls, train: Floats) -> "Frame":
        sample = train[:: max(1, len(train) // 32)]
        centre = np.sort(sample, axis=0)[len(sample) // 2]  # a median ignores outliers
        reach = np.sort(np.abs(sample - centre).max(axis=1))
        return cls(centre, max(float(reach[len(reach) // 2] or reach[-1] or 1), 1e-300))

    def write(self, rows: Floats, out: Singles) -> Singles:
        for batch in batches(*rows.shape):
            with np.errstate(over="ignore"):
                np.multiply(rows[batch] - self.centre, 1 / self.unit, out=out[batch])
        # The limit keeps squares finite. It only shortens gaps, so a floor stays a floor.
        return out.clip(-1e15, 1e15, out=out)


def raise_to(gaps: Singles, p: float) -> Singles:
    """gaps^p to within one part in 10,000, several times sooner than `**`. Overwrites gaps."""
    if p in (1, np.inf):
        return gaps
    with np.errstate(divide="ignore", over="ignore", under="ignore"):
        if p == 2:
            return np.square(gaps, out=gaps)
        np.log(gaps, out=gaps)
        gaps *= p
        return np.exp(gaps, out=gaps)
