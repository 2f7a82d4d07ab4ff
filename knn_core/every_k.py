"""One search serves every k: predictions for k = 1, 2, ... from one table of neighbours."""

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.batches import batches
from knn_core.neighbors import Neighbors
from knn_core.vote import TieBreak, choose, tally, weighted_mean
from knn_core.weights import inverse_distance


def predict_classes(
    neighbors: Neighbors, train_labels: Ints, w: float = 0, tie_break: TieBreak = "first"
) -> Ints:
    """The winning class of each query for each k, (queries, k)."""
    n_classes = int(train_labels.max()) + 1
    winners = np.empty_like(neighbors.rows)
    for batch in batches(len(winners), winners.shape[1] * n_classes):
        labels = train_labels[neighbors.rows[batch]]
        weights = inverse_distance(neighbors.distances[batch], w)
        winners[batch] = choose(tally(labels, weights, n_classes), labels, tie_break)
    return winners


def predict_values(neighbors: Neighbors, train_values: Floats, w: float = 0) -> Floats:
    """The predicted value of each query for each k, (queries, k)."""
    return weighted_mean(train_values[neighbors.rows], inverse_distance(neighbors.distances, w))
