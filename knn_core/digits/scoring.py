"""Score the test set, a part at a time. All who need a part share its search."""

from dataclasses import dataclass
from typing import cast

import numpy as np

from knn_core.arrays import Ints
from knn_core.digits.disturb import Disturbance
from knn_core.digits.drawing import Drawing
from knn_core.digits.gap_counts import Band, Contenders, band_of
from knn_core.digits.own_digits import as_digits
from knn_core.digits.search import MAX_K, DirectionSearch, as_rows
from knn_core.digits.training import DigitData, Digits, described, join
from knn_core.digits.views import BATCH, View
from knn_core.every_k import predict_classes
from knn_core.keeping import kept
from knn_core.neighbors import Neighbors
from knn_core.vote import TieBreak

PARTS_KEPT = 64


@dataclass(frozen=True)
class Exam:
    """One view, on the test set or a disturbed copy. A visitor's own digits take no part."""

    data: DigitData
    view: View
    disturbance: Disturbance

    @property
    def test(self) -> Digits:
        if not self.disturbance.amount:
            return self.data.test
        return join([disturbed(self.data.test, self.disturbance, at) for at in parts(self.data)])

    def predict(self, w: float, p: float, tie_break: TieBreak = "first") -> Ints:
        """The answer for each test digit, (digits, k)."""
        return self.vote(self.neighbors(p), w, tie_break)

    def vote(self, neighbors: Neighbors, w: float, tie_break: TieBreak) -> Ints:
        return predict_classes(neighbors.first(MAX_K), self.data.train.labels, w, tie_break)

    def neighbors(self, p: float) -> Neighbors:
        return stacked([self.neighbors_of_part(start, p) for start in parts(self.data)])

    def neighbors_of_part(self, start: int, p: float) -> Neighbors:
        if p == np.inf:
            return search(self, start, p)
        if self.view == "directions":
            return among_contenders(self, start, p)
        # Every gap is 0 or 1, so the distance is (differing pixels)^(1/p): the order is fixed.
        differing, rows = search(self, start, 1)
        return Neighbors(differing ** (1 / p), rows)


def parts(data: DigitData) -> range:
    """Where each part of the test set starts."""
    return range(0, len(data.test), BATCH)


def stacked(found: list[Neighbors]) -> Neighbors:
    return Neighbors(*map(np.vstack, zip(*found, strict=True)))


@kept(PARTS_KEPT)
def disturbed(test: Digits, disturbance: Disturbance, start: int) -> Digits:
    part = slice(start, start + BATCH)
    raw, framed = test.seen["raw"][part] > 0, test.bitmaps[part]
    if np.array_equal(raw, framed):
        return described(disturbance.apply(framed), test.labels[part])
    # Drawings from a pad have a close-up too, and are changed as they would be on the pad.
    blank = Drawing(*np.zeros_like(raw, shape=(2, *raw.shape[1:])))
    changed = [disturbance.of(Drawing(*both)) or blank for both in zip(raw, framed, strict=True)]
    return as_digits([*zip(changed, test.labels[part].tolist(), strict=True)])


@kept(PARTS_KEPT)
def search(exam: Exam, start: int, p: float) -> Neighbors:
    queries = disturbed(exam.data.test, exam.disturbance, start).seen[exam.view]
    return exam.data.searches[exam.view].nearest(queries, p)


@kept(PARTS_KEPT)
def among_contenders(exam: Exam, start: int, p: float) -> Neighbors:
    return contenders(exam, start, band_of(p)).nearest(p)


@kept(PARTS_KEPT)
def contenders(exam: Exam, start: int, band: Band) -> Contenders:
    index = cast(DirectionSearch, exam.data.searches[exam.view])
    queries = disturbed(exam.data.test, exam.disturbance, start).seen[exam.view]
    return index.gaps.contenders(as_rows(queries), index.k, band)
