"""The row that is explained: one of the table's, or a new one typed or dragged from it."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.explanation import Explanation
from knn_core.model.training_set import TrainingSet
from knn_core.tables.evaluation import Evaluation, Model
from knn_core.tables.highlights import borderline_row, spread_rows
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node
from knn_lab.lessons.your_data.settings import Study
from knn_lab.lessons.your_data.work import ready
from knn_lab.ui import controls
from knn_lab.work.cache import cached

MOST_POINTS = 1_500
TYPED_LIMITS = (-1e15, 1e15)


@dataclass(frozen=True)
class Query:
    row: int  # a place in the problem
    values: Floats
    is_new: bool
    model: Model

    @property
    def point(self) -> Floats:
        return self.model.encoder(self.values[None])[0]


@dataclass(frozen=True)
class Neighborhood:
    """The query's neighbours, nearest first, and then as many other training rows as we draw."""

    near: Explanation  # its rows are places in `train`
    train: TrainingSet
    rows: Ints  # places in the problem


def value_keys(study: Study) -> list[str]:
    """Each feature's key in the link."""
    columns = study.table.frame.columns
    return [f"x{columns.get_loc(feature.name)}" for feature in study.evaluation.problem.features]


def showing_row(study: Study, row: int) -> dict[str, Any]:
    """The change of link that shows a row as it is in the table."""
    return dict.fromkeys([*value_keys(study), "typed_over"]) | {"row": str(study.file_rows(row))}


def read_query(board: Board, study: Study) -> Query:
    evaluation, problem = study.evaluation, study.evaluation.problem
    row = chosen_row(board, study)
    values = problem.values[row].copy()
    for place, (key, feature) in enumerate(zip(value_keys(study), problem.features, strict=True)):
        if feature.categories:
            last = len(feature.categories) - 1
            values[place] = board.link.whole(key, values[place], 0, last)
        else:
            values[place] = board.link.number(key, values[place], *TYPED_LIMITS)
    is_new = not np.array_equal(values, problem.values[row], equal_nan=True)
    left_out = evaluation.leave_one_out and not is_new
    return Query(
        row, values, is_new, model_without(evaluation, row) if left_out else evaluation.model
    )


@cached
def model_without(evaluation: Evaluation, row: int) -> Model:
    return evaluation.model_without(row)


def chosen_row(board: Board, study: Study) -> int:
    """The link names the row from the first moment, so that it stays as other settings change."""
    numbers = study.file_rows(slice(None))
    if "row" not in board.link.values:
        board.link.set(row=numbers[ready(board.later(borderline_row, study.evaluation))])
    row = int(
        np.abs(numbers - board.link.whole("row", numbers[0], 0, 10**9, numbers.max())).argmin()
    )
    keys = value_keys(study)
    if board.link.values.get("typed_over", str(numbers[row])) != str(numbers[row]):
        board.link.set(**dict.fromkeys(keys))
    board.link.set(typed_over=numbers[row] if board.link.values.keys() & keys else None)
    return row


def row_field(study: Study, query: Query) -> Node:
    first, current, last = study.file_rows([0, query.row, -1]).tolist()
    return controls.typed_field("row", t("your_data.row"), current, (first, last), step="1")


def neighborhood(
    model: Model, point: tuple[float, ...], max_k: int, w: float, p: float
) -> Neighborhood:
    train = model.train
    near = train.explain(np.array(point), max_k, w, p)
    others = np.setdiff1d(spread_rows(len(train), MOST_POINTS), near.rows)
    kept = np.concatenate([near.rows, others])
    drawn = replace(
        train, rows=train.rows[kept], target=train.target[kept], scaled=train.scaled[kept]
    )
    return Neighborhood(replace(near, rows=np.arange(max_k)), drawn, model.rows[kept])
