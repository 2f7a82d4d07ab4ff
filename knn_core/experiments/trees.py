"""A look inside scikit-learn's search trees. Only the search lesson pays for importing them."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.neighbors import BallTree, KDTree, NearestNeighbors

from knn_core.arrays import Bools, Floats, Ints
from knn_core.batches import batches
from knn_core.distance import minkowski

Method = Literal["brute", "kd_tree", "ball_tree"]
METHODS: tuple[Method, ...] = ("brute", "kd_tree", "ball_tree")
TREES = {"kd_tree": KDTree, "ball_tree": BallTree}


class Boxes(NamedTuple):
    low: Floats  # (nodes, columns)
    high: Floats

    def gaps(self, query: Floats, p: float) -> Floats:
        """No row in a box is nearer than the box's nearest point."""
        return minkowski(query.clip(self.low, self.high), query, p)


class Balls(NamedTuple):
    centres: Floats  # (nodes, columns)
    radii: Floats

    def gaps(self, query: Floats, p: float) -> Floats:
        """No row in a ball is nearer than its centre, less its radius."""
        return (minkowski(self.centres, query, p) - self.radii).clip(min=0)


class Work(NamedTuple):
    """What the searches did: a row for each query and k."""

    opened: Bools  # (searches, nodes)
    rows: Ints  # distances to rows: all those of the opened leaves
    centres: Ints  # distances to balls' centres

    @property
    def computed(self) -> Ints:
        return self.rows + self.centres


def build(method: Method, rows: Floats, leaf_size: int, p: float) -> Any:
    if method == "brute":
        return NearestNeighbors(algorithm="brute", p=p).fit(rows)
    return TREES[method](rows, leaf_size, p=p)


def search(built: Any, queries: Floats, k: int) -> Floats:
    """The neighbours' distances."""
    find = built.kneighbors if isinstance(built, NearestNeighbors) else built.query
    return find(queries, k)[0]


def open_nodes(gaps: list[float], edges: list[int], distances: np.ndarray, k: int) -> list[int]:
    """The nodes that scikit-learn's search opens. Node i has the children 2i + 1 and 2i + 2.

    No row of node i is nearer than gaps[i]. Leaf j holds distances[edges[j] : edges[j + 1]].
    """
    closest = np.minimum.reduceat(distances, edges[:-1]).tolist()  # in each leaf
    nearest, opened, waiting = [np.inf] * k, [], [0]
    while waiting:
        node = waiting.pop()
        if gaps[node] > nearest[-1]:  # too far to hold one of the k nearest
            continue
        opened.append(node)
        leaf, left, right = node - len(gaps) // 2, 2 * node + 1, 2 * node + 2
        if leaf < 0:  # the nearer child is taken first
            waiting += [right, left] if gaps[left] <= gaps[right] else [left, right]
        elif closest[leaf] < nearest[-1]:
            nearest = sorted(nearest + distances[edges[leaf] : edges[leaf + 1]].tolist())[:k]
    return opened


def work(tree: Any, queries: Floats, ks: Sequence[int], p: float) -> Work:
    """Retrace the search for each query and k, since scikit-learn does not tell where it went."""
    rows, order, nodes, _ = tree.get_arrays()
    first_leaf, bounds = len(nodes) // 2, shapes(tree)
    edges = [0, *nodes["idx_end"][first_leaf:].tolist()]
    opened = np.zeros((len(queries), len(ks), len(nodes)), dtype=bool)
    everyone = cdist(queries, rows[order], "minkowski", p=p)
    for few in batches(len(queries), bounds[0].size):
        each = bounds.gaps(queries[few, None], p).tolist(), everyone[few], opened[few]
        for gaps, distances, by_k in zip(*each, strict=True):
            for k, marks in zip(ks, by_k, strict=True):
                marks[open_nodes(gaps, edges, distances, k)] = True
    found = opened.reshape(-1, len(nodes))
    # A ball tree measures to the root's centre, and to both children's of each node that it opens.
    centres = (1 + 2 * found[:, :first_leaf].sum(axis=1)) * isinstance(tree, BallTree)
    return Work(found, found[:, first_leaf:] @ np.diff(edges), centres)


def mean_computed(built: Any, queries: Floats, k: int, p: float) -> float:
    """How many distances a query takes."""
    if isinstance(built, NearestNeighbors):
        return built.n_samples_fit_
    return float(work(built, queries, [k], p).computed.mean())


def disagreement(found: Floats) -> float:
    """The most that the methods, along the first axis, differ on any neighbour's distance."""
    return float(np.ptp(found, axis=0).max())


def depth(tree: Any) -> int:
    """The level of the leaves. The root is level 0, and each level halves every node."""
    return len(tree.get_arrays()[2]).bit_length() - 1


def at_level(level: int) -> slice:
    """Where one level's nodes stand among all."""
    return slice(2**level - 1, 2 ** (level + 1) - 1)


def shapes(tree: Any, places: slice = slice(None)) -> Boxes | Balls:
    _, _, nodes, bounds = tree.get_arrays()
    if isinstance(tree, KDTree):
        return Boxes(*bounds[:, places])
    return Balls(bounds[0, places], nodes["radius"][places])


def leaf_of_each_row(tree: Any) -> Ints:
    """As a place among all nodes."""
    _, order, nodes, _ = tree.get_arrays()
    leaves = np.arange(len(nodes) // 2, len(nodes))
    holder = np.empty_like(order)
    holder[order] = np.repeat(leaves, (nodes["idx_end"] - nodes["idx_start"])[leaves])
    return holder


def automatic_choice(rows: Floats, k: int, p: float) -> Method:
    """What algorithm="auto" picks. It ignores leaf_size, so one large leaf saves the building."""
    return NearestNeighbors(n_neighbors=k, leaf_size=len(rows), p=p).fit(rows)._fit_method
