"""What the model answers at every cell of a flat slice through the data, for every k."""

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bytes, Floats, Ints
from knn_core.distance import minkowski
from knn_core.every_k import predict_values
from knn_core.neighbors import Neighbors
from knn_core.search import find_neighbors
from knn_core.vote import TieBreak, leaders, tally
from knn_core.weights import inverse_distance

TIE = 255


def decision_map(
    train: Floats,
    labels: Ints,
    n_classes: int,
    through: Floats,
    columns: tuple[int, int],
    xs: Floats,
    ys: Floats,
    max_k: int,
    w: float,
    p: float,
    tie_break: TieBreak = "first",
) -> Bytes:
    """The winning class, or TIE under either rule, as (max_k, len(ys), len(xs))."""
    near = cell_neighbors(train, through, columns, xs, ys, max_k, p)
    leading = leaders(tally(labels[near.rows], inverse_distance(near.distances, w), n_classes))
    winners = np.where(leading.sum(axis=-1) > 1, TIE, leading.argmax(axis=-1))
    return winners.T.astype(np.uint8, order="C").reshape(max_k, len(ys), len(xs))


def value_map(
    train: Floats,
    values: Floats,
    through: Floats,
    columns: tuple[int, int],
    xs: Floats,
    ys: Floats,
    max_k: int,
    w: float,
    p: float,
) -> NDArray[np.float32]:
    """The predicted value, as (max_k, len(ys), len(xs))."""
    means = predict_values(cell_neighbors(train, through, columns, xs, ys, max_k, p), values, w)
    return means.T.astype(np.float32, order="C").reshape(max_k, len(ys), len(xs))


def cell_neighbors(
    train: Floats,
    through: Floats,
    columns: tuple[int, int],
    xs: Floats,
    ys: Floats,
    k: int,
    p: float,
) -> Neighbors:
    on_slice = np.tile(through, (len(train), 1)).astype(float)
    on_slice[:, columns] = train[:, columns]
    points = np.column_stack([train[:, columns], minkowski(train, on_slice, p)])
    cells = np.stack(np.meshgrid(xs, ys, [0.0]), axis=-1).reshape(-1, 3)
    return find_neighbors(points, cells, k, p)
