"""Choosing settings honestly: seal a test set first, and measure how much of a figure is luck."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from knn_core.arrays import Ints
from knn_core.batches import batches
from knn_core.every_k import predict_classes
from knn_core.model.dataset import Dataset
from knn_core.model.holdout import hold_out
from knn_core.neighbors import Neighbors
from knn_core.pieces import with_progress
from knn_core.scaling import Scaling
from knn_core.search import find_neighbors
from knn_core.splits import Split, stratified_split


def rows_of(data: Dataset, rows: Ints) -> Dataset:
    return replace(data, features=data.features[rows], target=data.target[rows])


def repeated_splits(data: Dataset, n_test: int, repeats: int, seed: int) -> Split:
    """Each side has a line for each split."""
    seeds = np.random.default_rng(seed).integers(2**32, size=repeats)
    share = n_test / len(data)
    splits = [stratified_split(data.target, share, each) for each in with_progress(seeds.tolist())]
    return Split(*map(np.array, zip(*splits, strict=True)))


class Searches(NamedTuple):
    """Neighbours as row numbers of the whole table. A list may hold rows that its split tests."""

    lists: Neighbors
    places: Ints  # (splits, test rows): where each one's list is
    max_k: int


def search_each_split(
    data: Dataset, splits: Split, scaling: Scaling, max_k: int, p: float
) -> Searches:
    if scaling == "none":  # distances are the same in every split, so one longer list will do
        length = max_k + splits.test.shape[1]
        return Searches(find_neighbors(data.features, data.features, length, p), splits.test, max_k)
    places = np.arange(splits.test.size).reshape(splits.test.shape)
    lists = Neighbors.empty(places.size, max_k)
    for split, own in zip(with_progress([*map(Split, *splits)]), places, strict=True):
        distances, rows = hold_out(data, split, scaling).neighbors(max_k, p)
        lists.put(own, Neighbors(distances, split.train[rows]))
    return Searches(lists, places, max_k)


def wrong_in_each_split(data: Dataset, splits: Split, found: Searches, w: float) -> Ints:
    """The number of test rows wrong, as (splits, k)."""
    wrong = []
    for few in with_progress([*batches(len(splits.test), splits.test.shape[1] * found.max_k)]):
        tested = splits.test[few]
        neighbors = among_training_rows(found, few, tested, len(data))
        predicted = predict_classes(neighbors, data.target, w).reshape(*tested.shape, -1)
        wrong.append((predicted != data.target[tested, None]).sum(axis=1))
    return np.vstack(wrong)


def among_training_rows(found: Searches, few: slice, tested: Ints, n_rows: int) -> Neighbors:
    """For the test rows of a few splits, one after another."""
    distances, rows = found.lists.distances[found.places[few]], found.lists.rows[found.places[few]]
    starts = n_rows * np.arange(len(tested))[:, None]
    is_trained = np.ones(len(tested) * n_rows, dtype=bool)
    is_trained[starts + tested] = False
    usable = is_trained.take(starts[..., None] + rows)
    usable &= usable.cumsum(axis=-1, dtype=np.int32) <= found.max_k
    chosen = np.flatnonzero(usable).reshape(-1, found.max_k)
    return Neighbors(distances.take(chosen), rows.take(chosen))


def peeking_and_honest(wrong: Ints) -> tuple[float, float]:
    """Mean counts wrong: with k picked on each split's own test rows, and with the best fixed k."""
    return float(wrong.min(axis=1).mean()), float(wrong.mean(axis=0).min())
