"""Choosing settings honestly: seal a test set first, and measure how much of a figure is luck."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from knn_core.arrays import Ints
from knn_core.every_k import predict_classes
from knn_core.model.dataset import Dataset
from knn_core.model.holdout import hold_out
from knn_core.neighbors import Neighbors
from knn_core.pieces import with_progress
from knn_core.scaling import Scaling
from knn_core.scores import count_wrong
from knn_core.search import find_neighbors
from knn_core.splits import Split, stratified_split


def rows_of(data: Dataset, rows: Ints) -> Dataset:
    return replace(data, features=data.features[rows], target=data.target[rows])


def repeated_splits(data: Dataset, n_test: int, repeats: int, seed: int) -> list[Split]:
    seeds = np.random.default_rng(seed).integers(2**32, size=repeats)
    share = n_test / len(data)
    return [stratified_split(data.target, share, each) for each in with_progress(seeds.tolist())]


def wrong_in_each_split(
    data: Dataset, splits: list[Split], searches: Iterable[Neighbors], w: float
) -> Ints:
    """The number of test rows wrong, as (splits, k). `searches` are from `search_each_split`."""
    return np.array(
        [
            count_wrong(predict_classes(neighbors, data.target, w), data.target[split.test])
            for split, neighbors in zip(with_progress(splits), searches, strict=True)
        ]
    )


def search_each_split(
    data: Dataset, splits: list[Split], scaling: Scaling, max_k: int, p: float
) -> Iterator[Neighbors]:
    """Each split's test rows' neighbours, as row numbers of the whole table."""
    if scaling != "none":
        for split in with_progress(splits):
            distances, rows = hold_out(data, split, scaling).neighbors(max_k, p)
            yield Neighbors(distances, split.train[rows])
        return
    # Unscaled distances are the same in every split: search once, then skip the test rows.
    everyone = find_neighbors(data.features, data.features, max_k + len(splits[0].test), p)
    for split in with_progress(splits):
        rows = everyone.rows[split.test]
        usable = np.argsort(np.isin(rows, split.test), axis=1, kind="stable")[:, :max_k]
        distances = np.take_along_axis(everyone.distances[split.test], usable, axis=1)
        yield Neighbors(distances, np.take_along_axis(rows, usable, axis=1))


def peeking_and_honest(wrong: Ints) -> tuple[float, float]:
    """Mean counts wrong: with k picked on each split's own test rows, and with the best fixed k."""
    return float(wrong.min(axis=1).mean()), float(wrong.mean(axis=0).min())
