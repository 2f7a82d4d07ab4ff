"""Steps 4 and 5: count the neighbours' votes, and choose.

Neighbours come nearest first, so a running sum answers for every k at once: place k - 1 along
the second axis holds the result for k neighbours. Classes are numbered in sorted order.
"""

from typing import Literal

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.checks import check_choice

TieBreak = Literal["first", "nearest"]
TIE_BREAKS: tuple[TieBreak, ...] = ("first", "nearest")
LEVEL = 1 - 1e-12  # this share of the top vote ties with it: 1/2 + 1/3 + 1/6 rounds to under 1


def tally(labels: Ints, weights: Floats, n_classes: int) -> Floats:
    """(queries, k) labels and weights -> (queries, k, classes) votes."""
    votes = np.equal.outer(np.arange(n_classes), labels) * weights  # a table for each class
    np.cumsum(votes, axis=-1, out=votes)
    return np.moveaxis(votes, 0, -1)


def last_tally(labels: Ints, weights: Floats, n_classes: int) -> Floats:
    """The last place of `tally` alone, (queries, 1, classes): far less work with many classes."""
    boxes = labels + n_classes * np.arange(len(labels))[:, None]
    votes = np.bincount(boxes.ravel(), weights.ravel(), len(labels) * n_classes)
    return votes.astype(float, copy=False).reshape(-1, 1, n_classes)


def leaders(tallies: Floats) -> Bools:
    """The classes with the most votes. More than one is a tie."""
    return tallies >= tallies.max(axis=-1, keepdims=True) * LEVEL


def choose(tallies: Floats, labels: Ints, tie_break: TieBreak = "first") -> Ints:
    """The winning class, (queries, k). A tie goes to the first class, or the nearest member."""
    check_choice("tie_break", tie_break, TIE_BREAKS)
    leading = leaders(tallies)
    if tie_break == "first":
        return leading.argmax(axis=-1)
    first_place = (labels[..., None] == np.arange(tallies.shape[-1])).argmax(axis=1)
    return np.where(leading, first_place[:, None, :], np.inf).argmin(axis=-1)


def weighted_mean(values: Floats, weights: Floats) -> Floats:
    """Regression's vote: the mean of the neighbours' values, (queries, k)."""
    return np.cumsum(values * weights, axis=1) / np.cumsum(weights, axis=1)
