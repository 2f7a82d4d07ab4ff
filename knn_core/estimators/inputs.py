"""Users' tables and targets -> arrays, by scikit-learn's rules but with our errors."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d

from knn_core.arrays import Floats
from knn_core.errors import InputError

Faults = type[Exception] | tuple[type[Exception], ...]

MAX_SPARSE_CELLS = 100_000_000  # 800 MB once filled in


@contextmanager
def refused_as(code: str, faults: Faults = (ValueError, TypeError)) -> Iterator[None]:
    """Pass a library's complaint on as an InputError."""
    try:
        yield
    except InputError:
        raise
    except faults as error:
        raise InputError(code, reason=str(error)) from error


def as_rows(X: ArrayLike, metric: object, copy: bool = False) -> Floats:
    """A table of numbers. NaN is left for the search to find, which reads every value anyway."""
    with refused_as("table_unusable", ValueError):  # scikit-learn asks that a TypeError stay one
        rows = check_array(
            X, accept_sparse=True, dtype=float, order="C", copy=copy, ensure_all_finite=False
        )
    if not issparse(rows):
        return rows
    if metric == "precomputed":  # an absent distance means "far", but would be filled in as 0
        raise InputError("sparse_distances")
    if rows.shape[0] * rows.shape[1] > MAX_SPARSE_CELLS:
        raise InputError("sparse_too_large", shape=rows.shape, limit=MAX_SPARSE_CELLS)
    return rows.toarray()


def as_labels(y: ArrayLike, n_rows: int) -> NDArray:
    with refused_as("target_unusable"):
        labels = column_or_1d(y, warn=True)
        if len(missing := np.flatnonzero(pd.isna(y))):  # in `labels`, NaN may be the text "nan"
            raise ValueError(f"The label of row {missing[0] + 1} is missing (NaN or None).")
        if labels.dtype.kind not in "biuU":
            check_classification_targets(labels)
    return check_length(labels, n_rows)


def as_values(y: ArrayLike | None, n_rows: int) -> Floats:
    with refused_as("target_unusable"):
        if y is None:
            raise ValueError("Expected array-like (array or non-string sequence), got None")
        values = check_array(y, dtype=float, ensure_2d=False, copy=True, input_name="y")
    return check_length(values, n_rows)


def check_length(target: NDArray, n_rows: int) -> NDArray:
    if len(target) != n_rows:
        raise InputError("target_length", rows=n_rows, targets=len(target))
    return np.asarray(target)
