"""The neighbours of every cell of a grid: quick, and precise enough for a picture.

On a grid, distance^p = |dx|^p + |dy|^p + depth^p, so powers are taken once a column and once a
row of cells. Each small tile of cells then sorts only the training rows that could be among its
nearest. A row's place on the tile's list rides in the last bits of its distance, so one plain
sort gives both, with the earlier row first at equal distances.
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats, Ints
from knn_core.batches import batches
from knn_core.checks import check_w
from knn_core.search.float32 import raise_to
from knn_core.search.selection import as_keys, place_mask, with_places

TILE = 6  # cells along a tile's side
LARGEST_P = 100  # higher powers, short of ∞, do not fit in a float


class GridSearch:
    """`points` are training rows as (x, y, depth): depth is the distance from the grid's plane."""

    def __init__(self, points: Floats, xs: Floats, ys: Floats, k: int, p: float) -> None:
        self.power = 1 if p == np.inf else p
        self.combine = np.maximum if p == np.inf else np.add
        across, down, depth = powered_gaps(points, xs, ys, k, p)
        across, down = in_tiles(across), in_tiles(self.combine(down, depth))
        self.float_type = across.dtype
        self.lists, lengths = self.tile_lists(across, down, k)
        self.place_bits = place_mask(self.lists.shape[1])

        tiles = np.argsort(lengths)  # so that a batch holds lists of about one length
        self.keys = self.nearest_keys(across, down, tiles, lengths, k)
        self.n_cells = self.keys.shape[1]
        self.list_starts = tiles.repeat(TILE**2) * self.lists.shape[1]
        cells = np.arange(self.n_cells).reshape(-1, TILE, TILE)[np.argsort(tiles)]
        by_line = cells.reshape(len(down), len(across), TILE, TILE).swapaxes(1, 2)
        self.layout = by_line.reshape(len(down) * TILE, -1)[: len(ys), : len(xs)]

    @property
    def nbytes(self) -> int:
        return sum(part.nbytes for part in (self.keys, self.lists, self.list_starts, self.layout))

    def tile_lists(self, across: NDArray, down: NDArray, k: int) -> tuple[Ints, Ints]:
        """The rows that each tile must sort, padded with the dummy row, and how many they are."""
        n_rows = across.shape[-1]
        near_x, far_x, near_y, far_y = across.min(1), across.max(1), down.min(1), down.max(1)
        wanted = np.empty((len(down), len(across), n_rows), dtype=bool)
        for batch in batches(len(down), len(across) * n_rows):
            farthest = as_keys(self.combine(far_y[batch, None], far_x))
            farthest.partition(k - 1)  # every cell of the tile has k rows within this
            nearest = as_keys(self.combine(near_y[batch, None], near_x))
            wanted[batch] = nearest <= farthest[..., k - 1, None]
        found = np.flatnonzero(wanted)
        starts = np.arange(0, wanted.size, n_rows)
        lengths = np.diff(np.searchsorted(found, starts), append=len(found))
        lists = np.full((len(lengths), lengths.max()), n_rows - 1)
        lists[np.arange(lengths.max()) < lengths[:, None]] = found - starts.repeat(lengths)
        return lists, lengths

    def nearest_keys(
        self, across: NDArray, down: NDArray, tiles: Ints, lengths: Ints, k: int
    ) -> NDArray:
        """Each cell's k smallest keys in order, as (k, cells), tile after tile."""
        nearest = as_keys(np.empty((k, len(tiles), TILE, TILE), dtype=self.float_type))
        for batch in batches(len(tiles), TILE**2 * int(lengths.mean())):
            y, x = np.divmod(tiles[batch], len(across))
            listed = self.lists[tiles[batch], : lengths[tiles[batch]].max()]
            dy, dx = listed_gaps(down, y, listed), listed_gaps(across, x, listed)
            keys = with_places(self.combine(dy[:, :, None], dx[:, None]), self.place_bits)
            keys.sort()
            nearest[:, batch] = np.moveaxis(keys[..., :k], -1, 0)
        return nearest.reshape(k, -1)

    def ballots(self, targets: NDArray, w: float) -> Iterator[tuple[NDArray, NDArray]]:
        """For k = 1, 2, ...: the target and the weight of every cell's k-th neighbour."""
        check_w(w)
        listed_targets = targets.take(self.lists, mode="clip")
        weights = np.ones(self.n_cells, dtype=self.float_type)
        nearest = self.log_totals(self.keys[0])
        for keys in self.keys:
            if w:  # (nearest distance / this distance)^w, which cannot overflow
                weights = np.exp((nearest - self.log_totals(keys)) * float(w / self.power))
            yield listed_targets.take(self.list_starts + (keys & self.place_bits)), weights

    def log_totals(self, keys: NDArray) -> NDArray:
        """log(distance^p), with a finite stand-in for log 0 so that two zeros weigh the same."""
        totals = (keys & ~self.place_bits).view(self.float_type)
        with np.errstate(divide="ignore"):
            logs = np.log(totals)
        logs[totals == 0] = -1e30
        return logs

    def as_pictures(self, by_cell: NDArray) -> NDArray:
        """(k, cells) in the order of `ballots` -> (k, len(ys), len(xs))."""
        return by_cell.take(self.layout, axis=1)


def powered_gaps(points: Floats, xs: Floats, ys: Floats, k: int, p: float) -> list[NDArray]:
    """|dx|^p, |dy|^p and depth^p, each (cells, rows + 1). The extra row is a far-away dummy."""
    x, y, depth = np.vstack([points, np.full(3, np.inf)]).T.copy()
    widest = np.max([x - xs.min(), xs.max() - x, y - ys.min(), ys.max() - y, depth], axis=0)
    too_far = 4 * np.partition(widest, k - 1)[k - 1] or 1.0  # to be any cell's neighbour
    float_type = np.float64 if needs_double(points, p) else np.float32
    # The largest power lands near the top of the float's range, to leave room for small ones.
    top = (float(np.finfo(float_type).max) / 100) ** (1 / (1 if p == np.inf else p))

    def powered(gaps: Floats) -> NDArray:
        np.abs(gaps, out=gaps).clip(0, too_far, out=gaps)
        gaps /= too_far
        gaps *= top
        return raise_to(gaps.astype(float_type, copy=False), p)

    return [powered(xs[:, None] - x), powered(ys[:, None] - y), powered(depth[None])]


def needs_double(points: Floats, p: float) -> bool:
    """Where rows share a large gap, the small gaps beside it decide, and float32 drops them."""
    if p == np.inf:
        return False
    axes = [axis[axis != 0] for axis in points.T]
    return p > 10 or len(points) <= 150 or any(2 * len(np.unique(a)) < len(a) for a in axes)


def in_tiles(gaps: NDArray) -> NDArray:
    """(cells, rows) -> (tiles, TILE, rows), with the last cell repeated to fill its tile."""
    cells = np.arange(0, len(gaps), TILE)[:, None] + np.arange(TILE)
    return gaps.take(cells, axis=0, mode="clip")


def listed_gaps(gaps: NDArray, tiles: Ints, listed: Ints) -> NDArray:
    """Each tile's gaps to the rows on its list, (tiles, TILE, listed rows)."""
    starts = (tiles[:, None] * TILE + np.arange(TILE)) * gaps.shape[-1]
    return gaps.take(starts[..., None] + listed[:, None])
