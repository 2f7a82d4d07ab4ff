"""The table on its way out: to the exported script, and to the lesson on choosing k."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bools
from knn_core.experiments.trial import NEVER_TESTED, Trial
from knn_core.model.dataset import Dataset
from knn_core.tables.complete_rows import complete_rows
from knn_core.tables.evaluation import Evaluation
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import by_k, h, note
from knn_lab.lessons.your_data.settings import Study, set_up
from knn_lab.lessons.your_data.source import choose_source
from knn_lab.lessons.your_data.work import NotReady, ready
from knn_lab.ui.controls import lesson_link
from knn_lab.work.cache import cached

SHARED_SETTINGS = ("w", "p", "scaling", "seed")


@cached
def as_trial(evaluation: Evaluation) -> Trial:
    """The rows in the model's order, which decides between equal distances; then the test rows."""
    problem, rows = evaluation.problem, evaluation.model.rows
    if evaluation.leave_one_out:
        folds = tuple(range(len(rows)))
    else:
        folds = (NEVER_TESTED,) * len(rows) + (0,) * len(evaluation.test)
        rows = np.concatenate([rows, evaluation.test])
    data = replace(problem.dataset, features=problem.values[rows], target=problem.target[rows])
    text = tuple(place for place, feature in enumerate(problem.features) if feature.categories)
    return Trial(data, folds, evaluation.scaling, text_columns=text)


def in_trial_order(evaluation: Evaluation, predicted: NDArray[Any]) -> NDArray[Any]:
    return predicted[evaluation.model.rows] if evaluation.leave_one_out else predicted


@dataclass(frozen=True, eq=False)
class OwnTable:
    """A table from /your-data, for other lessons to offer as `data=yours`."""

    data: Dataset  # with classes, and with no missing value
    scored: Bools  # the rows that /your-data tests


@cached
def without_gaps(evaluation: Evaluation) -> OwnTable | None:
    complete = complete_rows(evaluation.problem, evaluation.seed)
    return complete and OwnTable(complete[0], np.isin(complete[1], evaluation.test))


def can_be_offered(evaluation: Evaluation) -> bool:
    return without_gaps(evaluation) is not None


def offer_to_choosing_k(board: Board, study: Study) -> None:
    if not ready(board.later(can_be_offered, study.evaluation)):
        board.carried["offered"] = None
        board.foot(note(t("your_data.not_offered")))
        return
    board.carried["offered"] = board.link.values["data"]
    settings = {key: text for key, text in board.link.values.items() if key in SHARED_SETTINGS}
    link = settings | {"data": "yours", "k": by_k(map(str, board.ks))}
    board.foot(h("p", lesson_link(t("your_data.choose_k"), "choosing_k", link, "choose-k")))


def offered_table(board: Board) -> tuple[OwnTable, str]:
    """The table as /your-data last showed it, and its name. May raise `NotReady`."""
    data = board.carried["offered"]
    unseen = board.unseen("your_data", board.carried.get(f"settings-{data}", {}) | {"data": data})
    try:
        study = set_up(unseen, choose_source(unseen))
    except NotReady:
        if not board.pending:
            again = lesson_link(t("your_data.menu"), "your_data", unseen.link.values, "your-data")
            board.top(h("p.notice", t("choosing_k.table_lost"), " ", again, role="alert"))
        raise
    table, total = ready(without_gaps(study.evaluation)), len(study.evaluation.problem)
    wording = "your_data.offered" if len(table.data) == total else "your_data.offered_part"
    board.not_in_link.append(t("your_data.your_table"))
    return table, t(wording, name=study.source.title, rows=len(table.data), total=total)
