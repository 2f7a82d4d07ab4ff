"""Step 1: how far apart are two rows?"""

import numpy as np

from knn_core.arrays import Bools, Floats


def minkowski(a: Floats, b: Floats, p: float = 2) -> Floats:
    """(Σ |aᵢ - bᵢ|^p)^(1/p) over the last axis: p=1 is Manhattan, 2 Euclidean, ∞ Chebyshev."""
    gaps = np.subtract(a, b, dtype=float)
    np.abs(gaps, out=gaps)
    if p == np.inf:
        return gaps.max(axis=-1)
    with np.errstate(over="ignore"):
        totals = (gaps**p).sum(axis=-1)
    distances = np.asarray(totals ** (1 / p))
    if (unsafe := out_of_range(totals)).any():  # 90,000^90 does not fit in a float
        distances[unsafe] = in_units_of_largest_gap(gaps[unsafe], p)
    return distances[()]


def out_of_range(powers: Floats) -> Bools:
    """Where a power has overflowed or vanished, or is close to it."""
    return (powers < 1e-250) | (powers > 1e250)


def in_units_of_largest_gap(gaps: Floats, p: float) -> Floats:
    """The same distance. Dividing only when we must keeps equal distances exactly equal."""
    return gaps.max(axis=-1) * relative_powers(gaps, p).sum(axis=-1) ** (1 / p)


def relative_powers(gaps: Floats, p: float) -> Floats:
    largest = gaps.max(axis=-1, keepdims=True)
    return (gaps / np.where(largest > 0, largest, 1)) ** p


def column_shares(a: Floats, b: Floats, p: float = 2) -> Floats:
    """Each column's share of Σ |aᵢ - bᵢ|^p. All are 0 where the two rows are the same."""
    terms = relative_powers(np.abs(a - b), p)
    return terms / np.maximum(terms.sum(axis=-1, keepdims=True), 1)
