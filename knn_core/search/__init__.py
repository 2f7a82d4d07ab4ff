"""Faster ways to the result of `neighbors.plain_search`: the same rows, the same distances.

`index` chooses a kernel. `binary` counts differing bits. The screens (`tree`, `product`, `columns`,
`coarse`, `borrowed`, `largest_gap` and `direct`) each propose a shortlist, which `shortlist`
measures by the textbook formula and proves complete.
"""

from knn_core.arrays import Floats
from knn_core.neighbors import Neighbors
from knn_core.search.index import Index

__all__ = ["Index", "find_neighbors"]


def find_neighbors(train: Floats, queries: Floats, k: int, p: float = 2) -> Neighbors:
    """Each query's k nearest training rows. Keep an `Index` to search the same rows again."""
    return Index(train).search(queries, k, p)
