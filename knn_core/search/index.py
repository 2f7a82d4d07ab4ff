"""Choose the quickest kernel for the data at hand."""

from functools import cached_property

import numpy as np

from knn_core.arrays import Floats
from knn_core.checks import check_finite, check_k, check_p, check_same_columns
from knn_core.neighbors import Neighbors
from knn_core.search.binary import Words, binary_search, pack_bits
from knn_core.search.columns import ColumnScreen
from knn_core.search.product import ProductScreen
from knn_core.search.shortlist import Screen, measure_all, search_by_shortlist
from knn_core.search.tree import TreeScreen

TINY_JOB = 10_000  # gaps that take less time to measure than a kernel takes to set up


class Index:
    """Training rows, and each kernel's form of them once a search has needed it."""

    def __init__(self, train: Floats, use_tree: bool = True) -> None:
        self.use_tree = use_tree
        self.train = np.ascontiguousarray(train, dtype=float)
        if self.bits is None:
            check_finite(self.train)

    def search(self, queries: Floats, k: int, p: float = 2) -> Neighbors:
        """Each query's k nearest training rows."""
        queries = np.ascontiguousarray(queries, dtype=float)
        check_k(k, len(self.train))
        check_p(p)
        check_same_columns(self.train, queries)
        if self.bits is not None and (query_bits := pack_bits(queries)) is not None:
            return binary_search(self.bits, query_bits, k, p)
        check_finite(queries)
        if len(queries) * self.train.size <= TINY_JOB:
            return measure_all(self.train, queries, k, p)
        return search_by_shortlist(self.train, queries, k, p, self.screen_for(k, p))

    def screen_for(self, k: int, p: float) -> Screen:
        n_columns = self.train.shape[1]
        if self.use_tree and n_columns <= 6:
            return self.tree
        return self.product if p == 2 else self.columns

    @cached_property
    def bits(self) -> Words | None:
        return pack_bits(self.train)

    @cached_property
    def tree(self) -> TreeScreen:
        return TreeScreen(self.train)

    @cached_property
    def product(self) -> ProductScreen:
        return ProductScreen(self.train)

    @cached_property
    def columns(self) -> ColumnScreen:
        return ColumnScreen(self.train)
