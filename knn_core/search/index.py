"""Choose the quickest kernel for the data at hand. Whichever runs, the answer is the same."""

import numpy as np

from knn_core.arrays import Floats
from knn_core.batches import unbuffered
from knn_core.checks import check_finite, check_k, check_p, check_same_columns
from knn_core.clock import clock
from knn_core.lazy import lazy
from knn_core.neighbors import Neighbors
from knn_core.search.binary import Words, binary_search, pack_bits
from knn_core.search.coarse import CoarseScreen
from knn_core.search.columns import ColumnScreen
from knn_core.search.direct import METRICS, DirectScreen, LargestGapScreen
from knn_core.search.product import ProductScreen
from knn_core.search.ratings import Ratings, as_ratings, ratings_search
from knn_core.search.shortlist import Screen, measure_all, search_by_shortlist
from knn_core.search.tree import TreeScreen

TINY_JOB = 10_000  # gaps that take less time to measure than a kernel takes to set up
SMALL_JOB = 2_000_000  # the same, for measuring by SciPy
LARGE_JOB = 10_000_000  # gaps that are worth a trial run
SAMPLE = 8  # queries that show whether whole steps can tell the rows apart
ROWS_PER_NEIGHBOR = 30  # with fewer, a tree has too little to skip
FEW_COLUMNS = 6  # up to here a tree wins on any data
SOME_COLUMNS = 20  # up to here it wins if the rows lie near a line or a sheet


class Index:
    """Training rows, and each kernel's form of them once a search has needed it."""

    def __init__(self, train: Floats, use_tree: bool = True) -> None:
        self.train = np.ascontiguousarray(train, dtype=float)
        self.use_tree = use_tree
        self.tree_won: dict[tuple[int, float], bool] = {}  # trial runs, by k and p
        self.bits: Words | None = pack_bits(self.train)
        if self.bits is None:
            check_finite(self.train)

    def search(self, queries: Floats, k: int, p: float = 2) -> Neighbors:
        """Each query's k nearest training rows."""
        queries = np.ascontiguousarray(queries, dtype=float)
        check_k(k, len(self.train))
        check_p(p)
        check_same_columns(self.train, queries)
        check_finite(queries)
        if len(queries) < 100 or queries.shape[1] > SOME_COLUMNS:
            return self.run_kernel(queries, k, p)
        # Narrow tables often repeat rows, and repeats are the slowest to put in order.
        as_bytes = queries.view(f"V{queries[0].nbytes}").ravel()
        _, distinct, copies = np.unique(as_bytes, return_index=True, return_inverse=True)
        distances, rows = self.run_kernel(queries[distinct], k, p)
        return Neighbors(distances[copies], rows[copies])

    @unbuffered()
    def run_kernel(self, queries: Floats, k: int, p: float) -> Neighbors:
        if self.bits is not None and (query_bits := pack_bits(queries)) is not None:
            return binary_search(self.bits, query_bits, k, p)
        if len(queries) * self.train.size <= TINY_JOB or 3 * k > len(self.train):
            return measure_all(self.train, queries, k, p)
        if p == np.inf and (asked := as_ratings(queries)) is not None and self.ratings is not None:
            return ratings_search(self.ratings, asked, k)
        return search_by_shortlist(self.train, queries, k, p, self.screen_for(queries, k, p))

    def screen_for(self, queries: Floats, k: int, p: float) -> Screen:
        n_queries, n_columns = queries.shape
        tree_may_win = self.use_tree and len(self.train) > ROWS_PER_NEIGHBOR * k
        if tree_may_win and n_columns <= FEW_COLUMNS:
            return self.tree
        if p in METRICS and n_queries * self.train.size <= SMALL_JOB and (p != 2 or n_queries < 8):
            return DirectScreen(self.train)
        scan = self.scan_for(queries, k, p)
        gaps = n_queries * (len(self.train) if p == 2 else self.train.size)
        if not tree_may_win or n_columns > SOME_COLUMNS or gaps < LARGE_JOB or n_queries < 100:
            return scan
        if isinstance(scan, LargestGapScreen):  # the ties would hold a tree up too
            return scan

        def trial_seconds(screen: Screen) -> float:
            start = clock()
            screen(queries[:: n_queries // 16], k + 1, p)
            return clock() - start

        if (k, p) not in self.tree_won:
            self.tree_won[k, p] = trial_seconds(self.tree) < trial_seconds(scan)
        return self.tree if self.tree_won[k, p] else scan

    def scan_for(self, queries: Floats, k: int, p: float) -> Screen:
        """The quickest of the screens that look at every row."""
        if p in (1, np.inf) and len(queries) >= 4 * SAMPLE:
            coarse = self.coarse_sums if p == 1 else self.coarse
            if coarse.tells_apart(queries[:: len(queries) // SAMPLE], k, p):
                return coarse
        if p == np.inf:
            return LargestGapScreen(self.train)
        return self.product if p == 2 else self.columns

    @lazy
    def ratings(self) -> Ratings | None:
        return as_ratings(self.train)

    @lazy
    def tree(self) -> TreeScreen:
        return TreeScreen(self.train)

    @lazy
    def product(self) -> ProductScreen:
        return ProductScreen(self.train)

    @lazy
    def coarse(self) -> CoarseScreen:
        return CoarseScreen(self.train, np.inf)

    @lazy
    def coarse_sums(self) -> CoarseScreen:
        return CoarseScreen(self.train, 1)

    @lazy
    def columns(self) -> ColumnScreen:
        return ColumnScreen(self.train)
