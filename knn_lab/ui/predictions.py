"""Test predictions for every k, cached in two stages so that a new w needs no new search."""

from typing import Any

from numpy.typing import NDArray

from knn_core.every_k import predict_classes, predict_values
from knn_core.model.holdout import Holdout
from knn_core.neighbors import Neighbors
from knn_core.vote import TieBreak
from knn_lab.work.cache import cached


@cached
def predict_test_rows(
    holdout: Holdout, max_k: int, w: float, p: float, tie_break: TieBreak = "first"
) -> NDArray[Any]:
    """Classes or values, as (test rows, k)."""
    neighbors, train = search_test_rows(holdout, max_k, p), holdout.train
    if train.n_classes:
        return predict_classes(neighbors, train.target, w, tie_break)
    return predict_values(neighbors, train.target, w)


@cached
def search_test_rows(holdout: Holdout, max_k: int, p: float) -> Neighbors:
    return holdout.neighbors(max_k, p)
