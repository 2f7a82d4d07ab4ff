"""Choose the quickest kernel for the data at hand. Whichever runs, the answer is the same."""

from typing import NamedTuple

import numpy as np

from knn_core.arrays import Floats
from knn_core.batches import unbuffered
from knn_core.checks import check_finite, check_k, check_p, check_same_columns
from knn_core.clock import clock
from knn_core.lazy import lazy
from knn_core.neighbors import Neighbors
from knn_core.search.binary import Words, binary_search, pack_bits
from knn_core.search.borrowed import BorrowedScreen, lender_of
from knn_core.search.coarse import CoarseScreen
from knn_core.search.columns import ColumnScreen
from knn_core.search.direct import METRICS, DirectScreen
from knn_core.search.largest_gap import LargestGapScreen, has_few_values
from knn_core.search.product import ProductScreen
from knn_core.search.shortlist import Screen, length_that_proves, measure_all, search_by_shortlist
from knn_core.search.tree import TreeScreen

TINY_JOB = 10_000  # gaps that take less time to measure than a kernel takes to set up
SMALL_JOB = 2_000_000  # the same, for measuring by SciPy
LARGE_JOB = 5_000_000  # gaps that are worth a trial run
SAMPLE = 16  # queries in a trial run
ROWS_PER_LISTED = 16  # with longer lists, measuring them costs more than a rough screen saves
ROWS_PER_NEIGHBOR = 30  # with fewer, a tree has too little to skip
FEW_COLUMNS = 6  # up to here a tree wins on any data
SOME_COLUMNS = 20  # up to here it wins if the rows lie near a line or a sheet


class Plan(NamedTuple):
    screen: Screen
    length: int | None = None  # of the first lists


class Index:
    """Training rows, and each kernel's form of them once a search has needed it."""

    def __init__(self, train: Floats, use_tree: bool = True) -> None:
        self.train = np.ascontiguousarray(train, dtype=float)
        self.use_tree = use_tree
        self.plans: dict[tuple[int, float], Plan] = {}  # from trial runs, by k and p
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
        return search_by_shortlist(self.train, queries, k, p, *self.plan_for(queries, k, p))

    def plan_for(self, queries: Floats, k: int, p: float) -> Plan:
        n_queries, n_columns = queries.shape
        tree_may_win = self.use_tree and len(self.train) > ROWS_PER_NEIGHBOR * k
        if p == np.inf and has_few_values(self.train):
            return Plan(self.largest_gaps)
        if tree_may_win and n_columns <= FEW_COLUMNS:
            return Plan(self.tree)
        gaps = n_queries * self.train.size
        if p in METRICS and gaps <= SMALL_JOB and (p != 2 or n_queries < 8):
            return Plan(DirectScreen(self.train))
        if p == 2 and n_columns > SOME_COLUMNS and has_few_values(self.train[:, :SOME_COLUMNS]):
            return Plan(self.product, 3 * k)  # the k-th place is usually tied
        if (k, p) in self.plans:
            return self.plans[k, p]
        if n_queries < 2 * SAMPLE or (gaps / n_columns if p == 2 else gaps) < LARGE_JOB:
            return Plan(self.plain_scan(p))
        sample = queries[:: n_queries // SAMPLE]

        def trial_seconds(plan: Plan) -> float:
            start = clock()
            search_by_shortlist(self.train, sample, k, p, *plan)
            return clock() - start

        plan = self.quick_scan(sample, k, p) or Plan(self.plain_scan(p))
        if tree_may_win and n_columns <= SOME_COLUMNS and n_queries >= 100:
            plan = min(Plan(self.tree), plan, key=trial_seconds)
        return self.plans.setdefault((k, p), plan)

    def plain_scan(self, p: float) -> Screen:
        if p == np.inf:
            return self.largest_gaps
        return self.product if p == 2 else self.columns

    def quick_scan(self, sample: Floats, k: int, p: float) -> Plan | None:
        """A rougher screen, if the sample shows that its lists would be short enough."""
        if p == 2:
            return None
        power = lender_of(p)
        lent = self.product if power == 2 else self.coarse_sums if power == 1 else self.coarse
        longest = max(4 * k, len(self.train) // (ROWS_PER_LISTED * (10 if p == power else 1)))
        length = length_that_proves(self.train, sample, k, p, BorrowedScreen(lent), longest)
        return Plan(BorrowedScreen(lent), length) if length else None

    @lazy
    def largest_gaps(self) -> LargestGapScreen:
        return LargestGapScreen(self.train)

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
