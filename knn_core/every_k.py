"""One search serves every k: predictions for k = 1, 2, ... from one table of neighbours."""

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.batches import batches
from knn_core.checks import check_choice
from knn_core.neighbors import Neighbors
from knn_core.vote import TIE_BREAKS, TieBreak, choose, tally, weighted_mean
from knn_core.weights import inverse_distance

CLEARLY = 1 - 1e-9  # a lead within rounding is left to the count


def predict_classes(
    neighbors: Neighbors, train_labels: Ints, w: float = 0, tie_break: TieBreak = "first"
) -> Ints:
    """The winning class of each query for each k, (queries, k)."""
    check_choice("tie_break", tie_break, TIE_BREAKS)
    n_classes = int(train_labels.max()) + 1
    winners = np.empty_like(neighbors.rows)
    for batch in batches(len(winners), winners.shape[1]):
        labels, distances = train_labels[neighbors.rows[batch]], neighbors.distances[batch]
        winners[batch] = labels[:, :1]
        close = close_votes(labels, distances, w)
        for few in batches(len(close), winners.shape[1] * n_classes):
            counted = close[few]
            tallies = tally(labels[counted], inverse_distance(distances[counted], w), n_classes)
            winners[batch][counted] = choose(tallies, labels[counted], tie_break)
    return winners


def close_votes(labels: Ints, distances: Floats, w: float) -> Ints:
    """Only these queries need a count. Elsewhere the nearest's class has a majority at every k."""
    agrees = labels == labels[:, :1]
    split = np.flatnonzero(~agrees.all(axis=1))
    signed = np.where(agrees[split], CLEARLY, -1) * inverse_distance(distances[split], w)
    return split[(np.cumsum(signed, axis=1) <= 0).any(axis=1)]


def predict_values(neighbors: Neighbors, train_values: Floats, w: float = 0) -> Floats:
    """The predicted value of each query for each k, (queries, k)."""
    return weighted_mean(train_values[neighbors.rows], inverse_distance(neighbors.distances, w))
