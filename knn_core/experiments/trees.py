"""A look inside scikit-learn's search trees. Only the search lesson pays for importing them."""

from typing import Any, Literal, NamedTuple

import numpy as np
from sklearn.neighbors import BallTree, KDTree, NearestNeighbors

from knn_core.arrays import Bools, Floats, Ints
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


def build(method: Method, rows: Floats, leaf_size: int, p: float) -> Any:
    if method == "brute":
        return NearestNeighbors(algorithm="brute", p=p).fit(rows)
    return TREES[method](rows, leaf_size, p=p)


def search(built: Any, queries: Floats, k: int) -> tuple[Floats, int]:
    """The neighbours' distances, and how many distances were computed to find them."""
    if isinstance(built, NearestNeighbors):
        return built.kneighbors(queries, k)[0], len(queries) * built.n_samples_fit_
    built.reset_n_calls()  # the count belongs to the tree, so visitors must not share one
    distances, _ = built.query(queries, k)
    return distances, built.get_n_calls()


def disagreement(found: Floats) -> float:
    """The most that the methods, along the first axis, differ on any neighbour's distance."""
    return float(np.ptp(found, axis=0).max())


def depth(tree: Any) -> int:
    """The level of the leaves. The root is level 0, and each level halves every node."""
    return len(tree.get_arrays()[2]).bit_length() - 1


def nodes_at(tree: Any, level: int) -> tuple[Boxes | Balls, Ints]:
    """One level's nodes, and which of them holds each row."""
    _, order, nodes, bounds = tree.get_arrays()
    places = slice(2**level - 1, 2 ** (level + 1) - 1)
    nodes, bounds = nodes[places], bounds[:, places]
    holder = np.empty_like(order)
    holder[order] = np.repeat(np.arange(len(nodes)), nodes["idx_end"] - nodes["idx_start"])
    shapes = Boxes(*bounds) if isinstance(tree, KDTree) else Balls(bounds[0], nodes["radius"])
    return shapes, holder


def reached(nodes: Boxes | Balls, query: Floats, radii: Floats, p: float) -> Bools:
    """(radii, nodes): a node that the query's ball does not reach holds no neighbour."""
    return nodes.gaps(query, p) <= radii[:, None] + 1e-12  # a neighbour may lie on the very edge


def automatic_choice(rows: Floats, k: int, p: float) -> Method:
    """What algorithm="auto" picks. It ignores leaf_size, so one large leaf saves the building."""
    return NearestNeighbors(n_neighbors=k, leaf_size=len(rows), p=p).fit(rows)._fit_method
