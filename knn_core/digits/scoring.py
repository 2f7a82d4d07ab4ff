"""Score the test set. The slow part of each search is done once, and then serves every p."""

from dataclasses import dataclass

import numpy as np
from cachetools import LRUCache, cached

from knn_core.arrays import Ints
from knn_core.digits.disturb import Disturbance
from knn_core.digits.gap_counts import Contenders
from knn_core.digits.search import MAX_K, DirectionSearch, as_rows
from knn_core.digits.training import DigitData, Digits, described
from knn_core.digits.views import View
from knn_core.every_k import predict_classes
from knn_core.neighbors import Neighbors
from knn_core.pieces import PoliteCondition
from knn_core.vote import TieBreak

BATCH = 16  # few, so that one digit with many contenders makes few others carry spare places


@dataclass(frozen=True)
class Exam:
    """One view, on the test set or a disturbed copy. A visitor's own digits take no part."""

    data: DigitData
    view: View
    disturbance: Disturbance

    @property
    def test(self) -> Digits:
        return disturbed(self.data.test, self.disturbance)

    def predict(self, w: float, p: float, tie_break: TieBreak = "first") -> Ints:
        """The answer for each test digit, (digits, k)."""
        nearest = self.neighbors(p).first(MAX_K)
        return predict_classes(nearest, self.data.train.labels, w, tie_break)

    def neighbors(self, p: float) -> Neighbors:
        if self.view == "directions" or p == np.inf:
            return search(self, p)
        # Every gap is 0 or 1, so the distance is (differing pixels)^(1/p): the order is fixed.
        differing, rows = search(self, 1)
        return Neighbors(differing ** (1 / p), rows)


@cached(LRUCache(24), condition=PoliteCondition())
def disturbed(test: Digits, disturbance: Disturbance) -> Digits:
    return described(disturbance.apply(test.bitmaps), test.labels) if disturbance.amount else test


@cached(LRUCache(96), condition=PoliteCondition())
def search(exam: Exam, p: float) -> Neighbors:
    index = exam.data.searches[exam.view]
    if isinstance(index, DirectionSearch) and p != 2:
        found = [batch.nearest(p) for batch in contenders(index, exam.test)]
        return Neighbors(*map(np.vstack, zip(*found, strict=True)))
    return index.nearest(exam.test.seen[exam.view], p)


@cached(LRUCache(18), condition=PoliteCondition())
def contenders(index: DirectionSearch, test: Digits) -> list[Contenders]:
    queries = as_rows(test.seen["directions"])
    starts = range(0, len(queries), BATCH)
    return [index.gaps.contenders(queries[start : start + BATCH], index.k) for start in starts]
