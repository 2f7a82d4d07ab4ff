"""Pick out the smallest numbers of each row, sooner than a stable sort can."""

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats, Ints
from knn_core.neighbors import Neighbors


def nearest_of(rows: Ints, distances: Floats, k: int) -> Neighbors:
    """`neighbors.take_nearest` among each query's own list of training rows, in any order."""
    order = np.argsort(distances)[:, : k + 1]
    ranked = pick(distances, order)
    tied = (ranked[:, 1:] == ranked[:, :-1]).any(axis=1)  # only these need the slow sort
    order[tied] = np.lexsort((rows[tied], distances[tied]))[:, : k + 1]
    return Neighbors(ranked[:, :k], pick(rows, order[:, :k]))


def nearest_by_count(counts: NDArray, most: int, k: int) -> Neighbors:
    """`neighbors.take_nearest`, where the distances are whole numbers from 0 to `most`."""
    n_rows = counts.shape[1]
    # One number, count × rows + row, sorts by distance first and by training row second.
    keys = counts.astype(np.promote_types(np.min_scalar_type((most + 1) * n_rows), np.uint32))
    keys *= n_rows
    keys += np.arange(n_rows, dtype=keys.dtype)
    keys.partition(k - 1)
    nearest, rows = np.divmod(np.sort(keys[:, :k]), n_rows)
    return Neighbors(nearest.astype(float), rows.astype(np.intp))


def first_smallest(distances: Floats, length: int) -> Ints:
    """The places of each row's `length` smallest, in any order. Of equals, the earlier ones."""
    last = np.partition(distances, length - 1)[:, length - 1, None]
    below_at_or_above = (distances >= last).view(np.uint8) + (distances > last)
    return nearest_by_count(below_at_or_above, 2, length).rows


def smallest(estimates: NDArray, length: int) -> tuple[Ints, NDArray]:
    """The places of each row's `length` smallest, to rounding, and a floor under all the others.

    Overwrites the estimates. A negative floor means only that nothing is known.
    """
    n_queries, n_rows = estimates.shape
    depth = int((n_rows / length) ** 0.5)
    if depth < 10:
        return smallest_by_keys(estimates, length)
    # Deal the estimates into piles: the smallest are all in the piles with the smallest minima.
    n_piles = n_rows // depth
    dealt = depth * n_piles
    minima = estimates[:, :dealt].reshape(n_queries, depth, n_piles).min(axis=1)
    piles, floor_of_piles = smallest_by_keys(minima, length)
    in_piles = (piles[:, :, None] + np.arange(0, dealt, n_piles)).reshape(n_queries, -1)
    left_over = np.broadcast_to(np.arange(dealt, n_rows), (n_queries, n_rows - dealt))
    rows = np.hstack([in_piles, left_over])
    places, floor = smallest_by_keys(pick(estimates, rows), length)
    return pick(rows, places), np.minimum(floor, floor_of_piles)


def smallest_by_keys(estimates: NDArray, length: int) -> tuple[Ints, NDArray]:
    width = estimates.shape[1]
    if width > 4096:  # so many places would crowd out a float32's digits
        estimates = estimates.astype(float)
    mask = place_mask(width)
    keys = with_places(estimates, mask)
    keys.partition(length - 1)
    floor = (keys[:, length - 1] & ~mask).view(estimates.dtype)
    return (keys[:, :length] & mask).astype(np.intp), floor


def as_keys(numbers: NDArray) -> NDArray:
    """Floats from 0 up are in the same order as their bits read as integers."""
    return numbers.view(f"i{numbers.itemsize}")


def place_mask(n_places: int) -> int:
    return (1 << (n_places - 1).bit_length()) - 1


def with_places(numbers: NDArray, mask: int) -> NDArray:
    """Overwrite each number's last bits with its place, so that a plain sort carries both."""
    keys = as_keys(numbers)
    keys &= ~mask
    keys |= np.arange(keys.shape[-1], dtype=keys.dtype)
    return keys


def pick(table: NDArray, places: Ints) -> NDArray:
    """np.take_along_axis(table, places, axis=1), in half the time."""
    return table.take(places + np.arange(len(table))[:, None] * table.shape[1])
