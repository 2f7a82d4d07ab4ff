"""k-nearest neighbours, written to be read: start at distance, neighbors, weights and vote."""

from knn_core.errors import InputError

__all__ = ["InputError"]
