"""Faster ways to the result of `neighbors.plain_search`."""

from knn_core.arrays import Floats
from knn_core.errors import InputError
from knn_core.neighbors import Neighbors, plain_search


def find_neighbors(train: Floats, queries: Floats, k: int, p: float = 2) -> Neighbors:
    """Each query's k nearest training rows."""
    if k > len(train):
        raise InputError("k_too_large", k=k, rows=len(train))
    return plain_search(train, queries, k, p)
