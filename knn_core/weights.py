"""How much does each neighbour's vote count?"""

import numpy as np

from knn_core.arrays import Floats


def inverse_distance(distances: Floats, w: float) -> Floats:
    """1/d^w for (queries, k) distances: w=0 is "uniform" and w=1 is "distance"."""
    with np.errstate(divide="ignore", over="ignore"):
        weights = 1 / distances**w
    # 1/0 outweighs everything, so neighbours at distance zero share the whole vote.
    exact = np.isinf(weights)
    return np.where(exact.any(axis=-1, keepdims=True), exact, weights)
