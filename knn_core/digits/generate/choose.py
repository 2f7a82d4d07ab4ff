"""Write many digits, and keep those that a nearest-neighbour vote can use best.

A copy that the hand bent into another digit is dropped (Wilson's editing). Of the rest, those near
the border between two digits are kept first (Hart's condensing). Last, they vote on new copies, and
the least helpful voters go. No test digit takes part.
"""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from knn_core.arrays import Bools, Floats, Ints
from knn_core.datasets.builtin_digits import builtin_digits
from knn_core.digits.generate.hand import write_digits
from knn_core.digits.generate.styles import Recipe, recipes
from knn_core.digits.search import as_rows
from knn_core.digits.training import CLASSES, as_bitmaps
from knn_core.digits.views import see
from knn_core.search import Index, find_neighbors

ORDINARY = 0.25  # the share kept wherever they lie, so that a neat digit has neat neighbours
SPARE = 0.25  # this many more are chosen than will be kept
KEEP_ONE_IN = 9
JURORS = 15


class Written(NamedTuple):
    bitmaps: Bools
    labels: Ints
    features: Floats

    def pick(self, rows: Ints | Bools) -> "Written":
        return Written._make(column[rows] for column in self)

    def plus(self, more: "Written") -> "Written":
        return Written._make(map(np.concatenate, zip(self, more, strict=True)))


def choose_digits(count: int, rounds: int = 14, seed: int = 0) -> tuple[Bools, Ints]:
    """`count` bitmaps and their labels. A jury of other copies says which ones are legible."""
    random = np.random.default_rng(seed)
    real = written(as_bitmaps(builtin_digits().train), builtin_digits().train_labels)
    styles = recipes()
    jury = write_all(styles, 2 * count, random)
    jury_index = Index(jury.features)

    def legible(wanted: int) -> Written:
        digits = write_all(styles, wanted, random)
        votes = jury.labels[jury_index.search(digits.features, JURORS, 2).rows]
        return digits.pick((votes == digits.labels[:, None]).all(axis=1))

    chosen = legible(int(ORDINARY * count))
    wanted = int(((1 + SPARE) * count - len(chosen.labels)) / rounds)
    for _ in range(rounds):
        offered = legible(KEEP_ONE_IN * wanted)
        closest_calls = np.argsort(margins(offered, real.plus(chosen)))[:wanted]
        chosen = chosen.plus(offered.pick(closest_calls))
    help_given = sum(helpfulness(chosen, write_all(styles, count, random)) for _ in range(8))
    kept = np.sort(np.argsort(help_given)[-count:])
    return chosen.bitmaps[kept], chosen.labels[kept]


def write_all(styles: list[tuple[int, Recipe]], count: int, random: Generator) -> Written:
    """About `count` digits, the same number from every recipe."""
    labels, all_recipes = zip(*styles, strict=True)
    copies = count // len(labels) + 1
    bitmaps = [write_digits(recipe, copies, random) for recipe in all_recipes]
    return written(np.concatenate(bitmaps), np.repeat(labels, copies))


def written(bitmaps: Bools, labels: Ints) -> Written:
    return Written(bitmaps, labels, as_rows(see(bitmaps, bitmaps)["directions"]).astype(float))


def margins(digits: Written, train: Written) -> Floats:
    """Each digit's distance from the nearest other class over that from its own."""
    by_class = [train.features[train.labels == label] for label in range(CLASSES)]
    distances = np.column_stack(
        [find_neighbors(rows, digits.features, 3).distances.mean(axis=1) for rows in by_class]
    )
    own = digits.labels[:, None] == np.arange(CLASSES)
    return np.where(own, np.inf, distances).min(axis=1) / np.maximum(distances[own], 1)


def helpfulness(voters: Written, digits: Written) -> Floats:
    """Each voter's right votes on the digits less its wrong ones. An easy vote counts little."""
    rows = find_neighbors(voters.features, digits.features, 5).rows
    right = voters.labels[rows] == digits.labels[:, None]
    worth = np.where(right.all(axis=1, keepdims=True), 0.05, np.where(right, 1, -1))
    return np.bincount(rows.ravel(), worth.ravel(), len(voters.labels)).astype(float)
