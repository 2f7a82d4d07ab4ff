"""Training on a class's own handwriting. A writer's digits are alike, so who is tested matters."""

from typing import NamedTuple

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.every_k import predict_classes
from knn_core.pieces import with_progress
from knn_core.scores import count_wrong
from knn_core.search import find_neighbors
from knn_core.vote import TieBreak

FOLDS = 5
REPEATS = 3
MOST_SIZES = 8


class WriterErrors(NamedTuple):
    """Each last axis is k = 1, 2, ..."""

    random: Ints  # wrong digits, with the folds dealt digit by digit
    left_out: Ints  # with the folds dealt writer by writer
    sizes: Ints  # numbers of writers to train on
    by_size: Floats  # (sizes, k): the error rate on writers left out


def writer_errors(
    rows: Floats,
    labels: Ints,
    writers: Ints,
    max_k: int,
    w: float,
    p: float,
    tie_break: TieBreak = "first",
    seed: int = 0,
) -> WriterErrors:
    """`writers` are numbered from 0, and at least two. With fewer than k rows, all of them vote."""
    random, n_writers = np.random.default_rng(seed), int(writers.max()) + 1
    n_folds = min(FOLDS, n_writers)

    def wrong(train: Bools, test: Bools) -> Ints:
        k = min(max_k, int(train.sum()))
        found = find_neighbors(rows[train], rows[test], k, p)
        counts = count_wrong(predict_classes(found, labels[train], w, tie_break), labels[test])
        return np.pad(counts, (0, max_k - k), mode="edge")

    def cross_validated(fold: Ints) -> Ints:
        return np.sum([wrong(fold != held, fold == held) for held in range(n_folds)], axis=0)

    order = random.permutation(len(rows))  # so that the order of arrival decides no tie
    rows, labels, writers = rows[order], labels[order], writers[order]
    writers_fold = random.permutation(n_writers) % n_folds
    fold = writers_fold[writers]
    most = n_writers - np.bincount(writers_fold).max()
    sizes = np.unique(np.geomspace(1, most, MOST_SIZES).round().astype(int))

    def rate(size: int) -> Floats:
        counts = [
            wrong(
                np.isin(writers, random.permutation(np.flatnonzero(writers_fold != held))[:size]),
                fold == held,
            )
            for held in [*range(n_folds)] * REPEATS
        ]
        return np.sum(counts, axis=0) / (REPEATS * len(rows))

    by_size = np.array([rate(size) for size in with_progress(sizes.tolist())])
    # The same sizes of fold, so that the two errors differ only in who is tested.
    return WriterErrors(
        cross_validated(random.permutation(fold)), cross_validated(fold), sizes, by_size
    )
