"""Measures of what KNN does well and badly, beyond its error rate."""

from functools import partial
from typing import NamedTuple

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.distance import column_shares, minkowski
from knn_core.experiments.stopwatch import timed
from knn_core.model.holdout import Holdout
from knn_core.model.training_set import TrainingSet
from knn_core.neighbors import plain_search
from knn_core.scores import confusion, wilson_interval
from knn_core.textbook import classify

BIN_EDGES = np.linspace(0, 2.5, 76)  # in multiples of the mean distance
SAMPLE = 10  # test rows whose distances to every training row are measured


class Spread(NamedTuple):
    shares: Floats  # of all distances, in each bin
    closeness: Floats  # the k-th nearest distance ÷ the farthest, for k = 1, 2, ...


def directions(before: Ints, after: Ints, total: int) -> list[str]:
    """Which way each count moved. Within the first one's 95% interval, it may be luck."""
    low, high = wilson_interval(before, total)
    cases = [after == before, after / total > high, after / total < low]
    return np.select(cases, ["equal", "rises", "falls"], "unclear").tolist()


def distance_spread(holdout: Holdout, p: float) -> Spread:
    """How much a test row's distances to the training rows differ from one another."""
    train, queries = holdout.train.scaled, holdout.test_scaled[:SAMPLE]
    distances = np.sort([minkowski(train, query, p) for query in queries])
    relative = distances / distances.mean(axis=1, keepdims=True)
    counts, _ = np.histogram(relative.clip(max=BIN_EDGES[-1]), BIN_EDGES)
    return Spread(counts / distances.size, (distances / distances[:, -1:]).mean(axis=0))


def column_share(holdout: Holdout, column: int, p: float) -> float:
    """One column's mean share of the distance between a test row and a training row."""
    queries = holdout.test_scaled[:SAMPLE, None]
    return float(column_shares(holdout.train.scaled, queries, p)[..., column].mean())


def nearest_mean_wrong(holdout: Holdout) -> int:
    """The test rows missed by a model that takes each class for one round cloud."""
    train = holdout.train
    means = [train.scaled[train.target == label].mean(axis=0) for label in range(train.n_classes)]
    nearest = plain_search(np.array(means), holdout.test_scaled, k=1).rows[:, 0]
    return int((nearest != holdout.test_target).sum())


def found_by_class(holdout: Holdout, predicted: Ints) -> tuple[Ints, Ints]:
    """Recall's two parts: each class's test rows that were found, (k, classes), and all of them."""
    counts = confusion(predicted, holdout.test_target, holdout.train.n_classes)
    return counts.diagonal(axis1=1, axis2=2), counts[0].sum(axis=1)


def error_in_mix(found: Ints, sizes: Ints, labels: Ints) -> Floats:
    """The error at each k, if the classes were as common in the test rows as in `labels`."""
    shares = np.bincount(labels, minlength=len(sizes)) / len(labels)
    return (sizes - found) / np.maximum(sizes, 1) @ shares


def prediction_seconds(train: TrainingSet, sizes: tuple[int, ...], p: float) -> Floats:
    """The time of one prediction from the first so many training rows.

    Every distance is measured and sorted, so k hardly changes the work.
    """
    rows, labels, query = train.scaled, train.target, train.scaled.mean(axis=0)
    predictions = (partial(classify, rows[:n], labels[:n], query, p=p) for n in sizes)
    return np.array([timed(predict, budget=0.025)[1] for predict in predictions])
