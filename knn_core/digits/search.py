"""Each view's training rows, in the form that is quickest to search."""

import numpy as np

from knn_core.arrays import Bytes
from knn_core.digits.directions import STRONGEST
from knn_core.digits.gap_counts import GapCounter
from knn_core.digits.views import View
from knn_core.neighbors import Neighbors
from knn_core.search.binary import Words, binary_search

MAX_K = 50
WANTED = MAX_K + 1  # one more, to see whether the last place is tied


class PixelSearch:
    def __init__(self, train: Bytes) -> None:
        self.words, self.k = as_words(train), min(WANTED, len(train))

    def nearest(self, queries: Bytes, p: float) -> Neighbors:
        return binary_search(self.words, as_words(queries), self.k, p)


class DirectionSearch:
    def __init__(self, train: Bytes) -> None:
        self.gaps, self.k = GapCounter(as_rows(train), STRONGEST), min(WANTED, len(train))

    def nearest(self, queries: Bytes, p: float) -> Neighbors:
        return self.gaps.nearest(as_rows(queries), self.k, p)


Search = PixelSearch | DirectionSearch


def search_in(train: Bytes, view: View) -> Search:
    return DirectionSearch(train) if view == "directions" else PixelSearch(train)


def as_rows(features: Bytes) -> Bytes:
    return features.reshape(len(features), -1)


def as_words(pixels: Bytes) -> Words:
    return np.packbits(as_rows(pixels), axis=1).view(np.uint64).T.copy()
