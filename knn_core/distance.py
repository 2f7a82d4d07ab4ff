"""Step 1: how far apart are two rows?"""

import numpy as np

from knn_core.arrays import Floats


def minkowski(a: Floats, b: Floats, p: float = 2) -> Floats:
    """(Σ |aᵢ - bᵢ|^p)^(1/p) over the last axis: p=1 is Manhattan, 2 Euclidean, ∞ Chebyshev."""
    gaps = np.abs(a - b)
    if p == np.inf:
        return gaps.max(axis=-1)
    unit = safe_unit(gaps, p)
    return unit * ((gaps / unit[..., None]) ** p).sum(axis=-1) ** (1 / p)


def safe_unit(gaps: Floats, p: float) -> Floats:
    """1, or the largest gap where its p-th power would not fit in a float (90,000^90).

    Dividing only when we must keeps equal distances exactly equal.
    """
    largest = gaps.max(axis=-1)
    digits = p * np.log10(np.where(largest > 0, largest, 1))
    return np.where(np.abs(digits) > 250, largest, 1.0)


def column_shares(a: Floats, b: Floats, p: float = 2) -> Floats:
    """Each column's share of Σ |aᵢ - bᵢ|^p. All are 0 where the two rows are the same."""
    gaps = np.abs(a - b)
    largest = gaps.max(axis=-1, keepdims=True)
    terms = (gaps / np.where(largest > 0, largest, 1)) ** p
    return terms / np.maximum(terms.sum(axis=-1, keepdims=True), 1)
