"""What the model answers at every cell of a flat slice through the data, for every k.

Search once with `search_slice`, then vote under any weights. These are pictures: within rounding
of a boundary, a cell may differ from the model's exact answer.
"""

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bytes, Floats, Ints
from knn_core.batches import batches, unbuffered
from knn_core.checks import check_finite, check_k, check_p
from knn_core.distance import minkowski
from knn_core.errors import InputError
from knn_core.search.grid import LARGEST_P, GridSearch
from knn_core.vote import LEVEL

TIE = 255


def decision_map(grid: GridSearch, labels: Ints, n_classes: int, w: float) -> Bytes:
    """The winning class, or TIE under either rule, as (k, len(ys), len(xs))."""
    if n_classes > TIE:
        raise InputError("map_classes", classes=n_classes, limit=TIE)
    winners = np.empty(grid.keys.shape, dtype=np.uint8)
    tallies = np.zeros(grid.n_cells * n_classes, dtype=grid.float_type)
    cell_starts = np.arange(grid.n_cells) * n_classes
    leader = np.zeros(grid.n_cells, dtype=np.uint8)
    lead = np.zeros(grid.n_cells, dtype=grid.float_type)
    # Only the class that gains a vote can draw level or take the lead, however many there are.
    for place, (voted, weights) in enumerate(grid.ballots(labels.astype(np.uint8), w)):
        boxes = cell_starts + voted
        tallies[boxes] = votes = tallies.take(boxes) + weights
        leader = blend((votes >= lead * LEVEL) & (voted != leader), np.uint8(TIE), leader)
        winners[place] = leader = blend(votes * LEVEL > lead, voted, leader)
        np.maximum(lead, votes, out=lead)
    return grid.as_pictures(winners)


def value_map(grid: GridSearch, values: Floats, w: float) -> NDArray[np.float32]:
    """The predicted value, as (k, len(ys), len(xs))."""
    means = np.empty(grid.keys.shape, dtype=np.float32)
    weighted_sum, weight_sum = np.zeros((2, grid.n_cells))
    for place, (value, weights) in enumerate(grid.ballots(values, w)):
        weighted_sum += value * weights
        weight_sum += weights
        means[place] = weighted_sum / weight_sum
    return grid.as_pictures(means)


@unbuffered()
def search_slice(
    train: Floats,
    through: Floats,
    columns: tuple[int, int],
    xs: Floats,
    ys: Floats,
    k: int,
    p: float,
) -> GridSearch:
    """The slice passes through the row `through`, and its `columns` run over `xs` and `ys`."""
    check_k(k, len(train))
    check_p(p)
    if LARGEST_P < p < np.inf:
        raise InputError("map_p", p=p, limit=LARGEST_P)
    for rows in (train, through[None], xs[None], ys[None]):
        check_finite(rows)
    depths = [depth(train[part], through, columns, p) for part in batches(*train.shape)]
    return GridSearch(np.column_stack([train[:, columns], np.concatenate(depths)]), xs, ys, k, p)


def depth(rows: Floats, through: Floats, columns: tuple[int, int], p: float) -> Floats:
    """Each row's distance from the slice."""
    on_slice = np.tile(through, (len(rows), 1)).astype(float)
    on_slice[:, columns] = rows[:, columns]
    return minkowski(rows, on_slice, p)


def blend(chosen: NDArray[np.bool_], new: Bytes | np.uint8, old: Bytes) -> Bytes:
    """np.where(chosen, new, old), by arithmetic, which is several times quicker on bytes."""
    return old + (new - old) * chosen.view(np.uint8)
