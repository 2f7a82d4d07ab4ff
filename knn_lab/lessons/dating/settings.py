"""The person, the map's axes and the split."""

from dataclasses import replace

import numpy as np

from knn_core.arrays import Floats
from knn_core.datasets.dating import COLUMNS
from knn_core.model.dataset import Dataset
from knn_core.model.holdout import Holdout, Mistake, hold_out
from knn_core.model.training_set import TrainingSet
from knn_core.scaling import Scaling, fit_scaler
from knn_core.splits import first_rows_split, stratified_split
from knn_lab.board import Board, Region
from knn_lab.board.i18n import t, worded
from knn_lab.lessons.dating.names import column_names
from knn_lab.ui import controls
from knn_lab.work.cache import cached

PERSON = {"miles": 24_000.0, "gaming": 6.5, "ice_cream": 0.9}
LIMITS = {"miles": 1_000_000, "gaming": 100, "ice_cream": 100}
TEST_PERCENTS = range(5, 55, 5)


def enter_person(board: Board) -> tuple[Floats, tuple[int, int]]:
    """The person, typed or dragged, and the two columns that the map shows."""
    across = board.link.choice("across", COLUMNS)
    if board.link.values.get("up") == across:
        board.link.set(up=None)
    up = board.link.choice("up", [column for column in COLUMNS if column != across])
    for event in board.events("map"):
        if event["kind"] == "move":
            board.link.set(**{across: event["x"], up: event["y"]})
    fields = controls.side_by_side(board)
    person = [
        controls.number_field(board, key, t(f"dating.field_{key}"), value, (0, LIMITS[key]), fields)
        for key, value in PERSON.items()
    ]
    return np.array(person), (COLUMNS.index(across), COLUMNS.index(up))


def choose_axes(board: Board, settings: Region) -> None:
    names = dict(zip(COLUMNS, column_names(), strict=True))
    fields = controls.side_by_side(board, settings)
    del names[controls.select(board, "across", t("common.across"), names, into=fields)]
    controls.select(board, "up", t("common.up"), names, into=fields)


def choose_split(board: Board, settings: Region) -> tuple[int, int | None]:
    """The test set's percentage, and its seed: None takes the first rows, as the book does."""
    kinds = worded("dating.split", ("random", "first"))
    kind = controls.buttons(board, "split", t("dating.split"), kinds, into=settings)
    label = t("common.test_share")
    percent = controls.slider(board, "test", label, TEST_PERCENTS, 10, "{}%".format, settings)
    return int(percent), controls.seed_field(board, settings) if kind == "random" else None


@cached
def split_and_scale(
    data: Dataset, percent: int, seed: int | None, scaling: Scaling, mistake: Mistake
) -> Holdout:
    if seed is None:
        split = first_rows_split(len(data), len(data) * percent // 100)
    else:
        split = stratified_split(data.target, percent / 100, seed)
    return hold_out(data, split, scaling, mistake)


@cached
def as_tested(holdout: Holdout) -> TrainingSet:
    """The model as the test rows meet it, so that the ? and the map suffer the same mistake."""
    if holdout.mistake != "own":
        return holdout.train
    return replace(holdout.train, scaler=fit_scaler(holdout.test_rows, holdout.train.scaling))


def taken_for(holdout: Holdout, person: Floats) -> Floats:
    """Where the person lands among the training rows, in original units."""
    if holdout.mistake != "own":
        return person
    scaler = holdout.train.scaler
    return scaler.origin + scaler.unit * as_tested(holdout).scaler(person)
