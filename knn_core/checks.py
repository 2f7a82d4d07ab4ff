"""Refuse input that has no right answer, and say why."""

from numbers import Integral, Real

import numpy as np

from knn_core.arrays import Floats
from knn_core.errors import InputError

LARGEST_VALUE = 1e300  # beyond it, a sum of gaps may not fit in a float


def check_k(k: object, n_rows: int) -> None:
    if not isinstance(k, Integral) or k < 1:
        raise InputError("k_not_whole", k=k)
    if int(k) > n_rows:
        raise InputError("k_too_large", k=k, rows=n_rows)


def check_p(p: object) -> None:
    if not (isinstance(p, Real) and float(p) >= 1):
        raise InputError("p_too_small", p=p)


def check_w(w: float) -> None:
    if not 0 <= w < np.inf:
        raise InputError("parameter_unusable", name="w", value=w)


def check_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if not (isinstance(value, str) and value in choices):
        raise InputError("unknown_choice", name=name, value=value, choices=", ".join(choices))


def check_same_columns(train: Floats, queries: Floats) -> None:
    if queries.shape[1:] != train.shape[1:]:
        raise InputError("column_count", expected=train.shape[1], shape=queries.shape)


def check_finite(rows: Floats) -> None:
    if rows.min(initial=0) >= -LARGEST_VALUE and rows.max(initial=0) <= LARGEST_VALUE:
        return
    row, column = np.argwhere(~(np.abs(rows) <= LARGEST_VALUE))[0]
    code = "value_missing" if np.isnan(rows[row, column]) else "value_too_large"
    raise InputError(code, row=int(row) + 1, column=int(column) + 1)
