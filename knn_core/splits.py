"""Seeded ways to hold rows back from training."""

from typing import NamedTuple

import numpy as np

from knn_core.arrays import Ints
from knn_core.errors import InputError


class Split(NamedTuple):
    """Row numbers, each side in the table's own order."""

    train: Ints
    test: Ints


def shuffled(rows: Ints, seed: int) -> Ints:
    if seed < 0:
        raise InputError("parameter_unusable", name="seed", value=seed)
    return np.random.default_rng(seed).permutation(rows)


def shuffled_by_class(labels: Ints, seed: int) -> Ints:
    """Row numbers, class after class, in random order within each."""
    rows = shuffled(np.arange(len(labels)), seed)
    return rows[np.argsort(labels[rows], kind="stable")]


def stratified_split(labels: Ints, test_share: float, seed: int) -> Split:
    """Hold back a share of each class. For a numeric target, pass all zeros."""
    n_rows = len(labels)
    if n_rows < 2 or not 0 < test_share < 1:
        raise InputError("split_impossible", rows=n_rows, share=test_share)
    n_test = int(np.clip(round(n_rows * test_share), 1, n_rows - 1))
    evenly_spaced = ((np.arange(n_test) + 0.5) * n_rows / n_test).astype(int)
    held_back = np.zeros(n_rows, dtype=bool)
    held_back[shuffled_by_class(labels, seed)[evenly_spaced]] = True
    return Split(np.flatnonzero(~held_back), np.flatnonzero(held_back))


def first_rows_split(n_rows: int, n_test: int) -> Split:
    """The book's split: the first rows are the test set."""
    return Split(np.arange(n_test, n_rows), np.arange(n_test))


def fold_numbers(labels: Ints, n_folds: int, seed: int) -> Ints:
    """Each row's fold: the classes are dealt out over the folds like cards."""
    if not 2 <= n_folds <= len(labels):
        raise InputError("fold_count", folds=n_folds, rows=len(labels))
    fold = np.empty(len(labels), dtype=np.intp)
    fold[shuffled_by_class(labels, seed)] = np.arange(len(labels)) % n_folds
    return fold
