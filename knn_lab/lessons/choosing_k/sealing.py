"""Each data set as (open rows, sealed rows). No other page scores the sealed rows at that seed."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Ints
from knn_core.datasets.book import installed_digits
from knn_core.datasets.shapes import Shape, generated_shapes
from knn_core.experiments.choosing_k import rows_of
from knn_core.model.dataset import Dataset
from knn_core.splits import stratified_split
from knn_lab.lessons.dating.settings import TEST_PERCENTS
from knn_lab.lessons.limits.scene import GENERATED_TEST_ROWS
from knn_lab.lessons.your_data.handover import OwnTable
from knn_lab.work.cache import cached

Parts = tuple[Dataset, Dataset]

SHAPE_ROWS = 240
MOST_ROWS = 2000
MOST_WORK = 2e7  # rows² × columns: 200 splits of a visitor's table take about a second


def usual_test_size(rows: int) -> int:
    return max(1, round(rows * (0.1 if rows >= 1000 else 0.25)))


def seal(data: Dataset, unscored: Ints, seed: int) -> Parts:
    """A test set of the usual size, or of all the unscored rows if they are fewer."""
    share = usual_test_size(len(data)) / len(unscored)
    if share < 1:
        unscored = unscored[stratified_split(data.target[unscored], share, seed).test]
    return rows_of(data, np.setdiff1d(np.arange(len(data)), unscored)), rows_of(data, unscored)


@cached
def shapes(shape: Shape, noise: float, seed: int) -> Parts:
    """/limits scores the first points that a seed generates, so the sealed ones come after."""
    data = generated_shapes(shape, GENERATED_TEST_ROWS + usual_test_size(SHAPE_ROWS), noise, seed)
    first = stratified_split(data.target[:SHAPE_ROWS], 0.25, seed)
    return rows_of(data, first.train), rows_of(data, np.arange(GENERATED_TEST_ROWS, len(data)))


@cached
def dating(data: Dataset, seed: int) -> Parts:
    scored = [stratified_split(data.target, percent / 100, seed).test for percent in TEST_PERCENTS]
    return seal(data, np.setdiff1d(np.arange(len(data)), np.hstack(scored)), seed)


@cached
def digits(book: bool, seed: int) -> Parts:
    data, n_train = digit_pixels(book)
    return seal(data, np.arange(n_train), seed)


@cached
def digit_pixels(book: bool) -> tuple[Dataset, int]:
    """The real digits as raw pixels, and how many come before those that /digits tests."""
    from knn_core.datasets.builtin_digits import builtin_digits
    from knn_core.datasets.digit_files import load_digit_files

    path = installed_digits() if book else None
    split = load_digit_files(path)[:2] if path else builtin_digits()
    pixels: NDArray[Any] = np.vstack(split[::2]).astype(np.uint8)  # each seed takes a copy
    labels = np.concatenate(split[1::2])
    return Dataset("digits", pixels, labels, (), tuple("0123456789")), len(split[0])


@cached
def own_table(table: OwnTable, seed: int) -> Parts:
    """After leave-one-out on /your-data no row is unscored, and any may be sealed."""
    data, scored = table.data, table.scored
    most = min(MOST_ROWS, int(math.sqrt(MOST_WORK / data.features.shape[1])))
    if len(data) > most:
        sample = stratified_split(data.target, most / len(data), seed).test
        data, scored = rows_of(data, sample), scored[sample]
    return seal(data, np.flatnonzero(~scored | scored.all()), seed)
