"""The data that every experiment here starts from, with its test set sealed away."""

import math
from dataclasses import dataclass

import numpy as np

from knn_core.datasets.book import installed_digits
from knn_core.datasets.dataset import Dataset
from knn_core.datasets.dating import dating_sources, load_dating
from knn_core.datasets.shapes import Shape, generated_shapes
from knn_core.experiments.choosing_k import rows_of
from knn_core.scaling import Scaling
from knn_core.splits import Split, stratified_split
from knn_lab import controls
from knn_lab.board import Board
from knn_lab.cache import cached
from knn_lab.i18n import language, t
from knn_lab.nodes import Node, note
from knn_lab.visitor import keep_results_private, own_table

SHAPES: tuple[Shape, ...] = ("moons", "circles", "blobs")
SHAPE_ROWS = 240
NOISES = [step / 20 for step in range(21)]
MOST_ROWS = 2000
MOST_WORK = 2e7  # rows² × columns: 200 splits of a visitor's table take about a second


@dataclass(frozen=True, eq=False)
class Study:
    data: Dataset
    sealed: Split
    open: Dataset  # the rows that settings may be chosen on
    seed: int
    scaling: Scaling


def choose_study(board: Board) -> tuple[Study, Node]:
    """Also gives a note that names the data."""
    names = data_names()
    if board.link.values.get("data") == "yours" and "yours" not in names:
        board.notices.append(t("choosing_k.no_table"))
        board.link.set(data=None)
    if board.link.values.get("data") == "dating":  # a teacher's link: whichever is the default here
        board.link.set(data=dating_sources()[0])
    source = controls.data_source(board, names)
    seed = controls.seed_field(board)
    name, table = names[source], own_table()
    if source in SHAPES:
        noise = controls.slider(board, "noise", t("choosing_k.noise"), NOISES, 0.6)
        data = shapes(SHAPES[SHAPES.index(source)], noise, seed)
    elif source == "yours" and table:
        keep_results_private()
        data, name = sample(table.data, seed), table.description[language.get()]
        if data is not table.data:
            name = t("choosing_k.sample", name=name, rows=len(data))
    else:
        data = digits(source == "book_digits") if "digits" in source else load_dating(source)
    one_unit = source in SHAPES or "digits" in source
    study = seal(data, seed, "none" if one_unit else controls.scaling_buttons(board))
    sizes = {"open": len(study.open), "sealed": len(study.sealed.test)}
    return study, note(t("choosing_k.about", data=name, **sizes))


def data_names() -> dict[str, str]:
    digit_sets = ("book_digits", "digits") if installed_digits() else ("digits",)
    sources = [*SHAPES, *dating_sources(), *digit_sets, *(["yours"] if own_table() else [])]
    return {source: t(f"choosing_k.data_{source}") for source in sources}


@cached
def shapes(shape: Shape, noise: float, seed: int) -> Dataset:
    return generated_shapes(shape, SHAPE_ROWS, noise, seed)


@cached
def digits(book: bool) -> Dataset:
    """The real digits as raw pixels. Of the book's, only its training folder."""
    from knn_core.datasets.builtin_digits import builtin_digits
    from knn_core.datasets.digit_files import load_digit_files

    path = installed_digits()
    if book and path:
        pixels, labels = load_digit_files(path)[:2]
    else:
        split = builtin_digits()
        pixels, labels = np.vstack(split[::2]), np.concatenate(split[1::2])
    return Dataset("digits", pixels, labels, (), tuple("0123456789"))


@cached
def sample(data: Dataset, seed: int) -> Dataset:
    most = min(MOST_ROWS, int(math.sqrt(MOST_WORK / data.features.shape[1])))
    if len(data) <= most:
        return data
    return rows_of(data, stratified_split(data.target, most / len(data), seed).test)


@cached
def seal(data: Dataset, seed: int, scaling: Scaling) -> Study:
    split = stratified_split(data.target, 0.1 if len(data) >= 1000 else 0.25, seed)
    return Study(data, split, rows_of(data, split.train), seed, scaling)
