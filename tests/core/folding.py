import numpy as np

from knn_core.splits import Split, fold_numbers


def stratified_folds(labels, n_folds, seed):
    """Our folds as scikit-learn takes them."""
    fold = fold_numbers(labels, n_folds, seed)
    return [Split(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(n_folds)]
