"""How good are the predictions? Each score is given for every k."""

import numpy as np

from knn_core.arrays import Floats, Ints

Z_95 = 1.959964


def count_wrong(predicted: Ints, truth: Ints) -> Ints:
    """(queries, k) predictions -> the number wrong at each k."""
    return (predicted != truth[:, None]).sum(axis=0)


def wilson_interval(wrong: Ints, total: int) -> tuple[Floats, Floats]:
    """The 95% Wilson interval of an error rate, which stays honest near 0 wrong."""
    centre = (wrong + Z_95**2 / 2) / (total + Z_95**2)
    margin = Z_95 * np.sqrt(wrong * (total - wrong) / total + Z_95**2 / 4) / (total + Z_95**2)
    return np.clip(centre - margin, 0, 1), np.clip(centre + margin, 0, 1)


def confusion(predicted: Ints, truth: Ints, n_classes: int) -> Ints:
    """Counts as (k, true class, predicted class)."""
    max_k = predicted.shape[1]
    cells = (np.arange(max_k) * n_classes + truth[:, None]) * n_classes + predicted
    counts = np.bincount(cells.ravel(), minlength=max_k * n_classes**2)
    return counts.reshape(max_k, n_classes, n_classes)


def root_mean_square_error(predicted: Floats, truth: Floats) -> Floats:
    """(queries, k) predicted values -> the typical miss at each k, in the target's units."""
    return np.sqrt(((predicted - truth[:, None]) ** 2).mean(axis=0))
