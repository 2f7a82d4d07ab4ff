"""How much does each neighbour's vote count?"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats
from knn_core.checks import check_w
from knn_core.distance import out_of_range
from knn_core.errors import InputError

Weights = str | Callable[[Floats], ArrayLike]
EXPONENTS = {"uniform": 0, "distance": 1}


def inverse_distance(distances: Floats, w: float) -> Floats:
    """1/d^w for (queries, k) distances, nearest first: w=0 is "uniform" and w=1 is "distance"."""
    check_w(w)
    if w == 0:
        return np.ones_like(distances)
    nearest = distances[..., :1]
    with np.errstate(divide="ignore", over="ignore"):
        # Only the weights' ratios matter, so any unit will do where d^w would not fit in a float.
        unit = np.where(out_of_range(nearest**w) & (nearest > 0), nearest, 1)
        return share_if_infinite(1 / (distances / unit) ** w)


def share_if_infinite(weights: Floats) -> Floats:
    """1/0 outweighs everything, so neighbours at distance zero share the whole vote."""
    infinite = np.isinf(weights)
    return np.where(infinite.any(axis=-1, keepdims=True), infinite, weights)


def weigh(distances: Floats, weights: Weights) -> Floats:
    """The weights that scikit-learn's parameter asks for: a name, or a function of distances."""
    if isinstance(weights, str):
        return inverse_distance(distances, EXPONENTS[weights])
    with np.errstate(divide="ignore"):
        given = np.asarray(weights(distances.copy()), dtype=float)
    if given.shape != distances.shape:
        raise InputError("weights_shape", expected=distances.shape, shape=given.shape)
    if not ((given >= 0).all() and given.any(axis=-1).all()):
        raise InputError("weights_values")
    return share_if_infinite(given)
