"""What a model has to beat: the best answer that ignores the features."""

import numpy as np

from knn_core.arrays import Floats, Ints


def largest_class_wrong(labels: Ints) -> int:
    """The rows that always guessing the largest class gets wrong."""
    return len(labels) - int(np.bincount(labels).max())


def mean_miss(train_values: Floats, test_values: Floats) -> float:
    """The root mean square error of always answering the training rows' mean."""
    return float(np.sqrt(np.mean((test_values - train_values.mean()) ** 2)))
