"""Columns that give the answer away on their own."""

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from knn_core.arrays import Floats, Ints
from knn_core.tables.copies import copied_rows
from knn_core.tables.pacing import columns_of

ENOUGH_ROWS = 2_000
FEWEST_CHANGES = 12  # of class that chance would give; below this, none at all can be luck
SLIPS = 0.02  # of those changes may remain, for rounding and typing errors
FEWEST_ROWS = 25
SAME_ORDER = 0.995  # rank correlation


def leaking_columns(features: pd.DataFrame, target: pd.Series, classes: bool) -> list[str]:
    """Those that alone decide the target. Where all do, the table is merely easy."""
    rows = np.random.default_rng(0).permutation(np.flatnonzero(target.notna()))[:ENOUGH_ROWS]
    sample, answers = features.iloc[rows], target.iloc[rows]
    if len(rows) < FEWEST_ROWS or features.shape[1] < 2:
        return []
    originals = ~copied_rows(sample, answers)  # a copy agrees with its original in every column
    sample, answers = sample[originals], answers[originals]
    if classes:
        labels = answers.factorize()[0]
        found = [name for name, column in columns_of(sample) if decides(column, labels)]
    else:
        ranks = answers.rank().to_numpy()
        found = [name for name, column in columns_of(sample) if same_order(column, ranks)]
    return found if len(found) < features.shape[1] else []


def decides(column: pd.Series, labels: Ints) -> bool:
    """Sorted by the column, does the class change only between values, or once for each class?"""
    numeric = is_numeric_dtype(column)
    values = column.to_numpy(float) if numeric else column.factorize()[0]
    order = np.argsort(values, kind="stable")
    values, changes = values[order], np.diff(labels[order]) != 0
    sizes = np.bincount(labels)
    by_chance = 1 - ((sizes / len(labels)) ** 2).sum()

    def too_few(seen: int, pairs: int) -> bool:
        return pairs * by_chance >= FEWEST_CHANGES and seen <= SLIPS * pairs * by_chance

    same_value = values[1:] == values[:-1]
    if same_value.mean() > 0.5 and too_few(changes[same_value].sum(), same_value.sum()):
        return True
    return numeric and too_few(changes.sum() - (len(sizes) - 1), len(changes))


def same_order(column: pd.Series, ranks: Floats) -> bool:
    known = column.notna().to_numpy()
    if not is_numeric_dtype(column) or known.sum() < FEWEST_ROWS:
        return False
    ours, theirs = column.rank().to_numpy()[known], ranks[known]
    return bool(
        np.ptp(ours) and np.ptp(theirs) and abs(np.corrcoef(ours, theirs)[0, 1]) > SAME_ORDER
    )
