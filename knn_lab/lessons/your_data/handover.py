"""The table on its way out: to the exported script, and to the lesson on choosing k."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from knn_core.experiments.trial import NEVER_TESTED, Trial
from knn_core.tables.complete_rows import complete_rows
from knn_core.tables.evaluation import Evaluation
from knn_lab.board import Board
from knn_lab.board.i18n import LANGUAGES, TEXTS, t
from knn_lab.lessons.your_data.settings import Study
from knn_lab.paths import PAGES
from knn_lab.visitor import OwnTable, offer_table
from knn_lab.work.cache import cached

without_gaps = cached(complete_rows)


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


def offer_to_choosing_k(board: Board, study: Study) -> None:
    problem = study.evaluation.problem
    table = None
    if complete := without_gaps(problem, study.evaluation.seed):
        data, rows = complete
        wordings = TEXTS[
            "your_data.offered" if len(data) == len(problem) else "your_data.offered_part"
        ]
        details = {"name": study.source.title, "rows": len(data), "total": len(problem)}
        description = {code: wordings[code].format(**details) for code in LANGUAGES}
        table = OwnTable(data, np.isin(rows, study.evaluation.test), description)
    board.below.append(partial(link_to_choosing_k, table))


def link_to_choosing_k(table: OwnTable | None) -> None:
    offer_table(table)
    if table is None:
        st.caption(t("your_data.not_offered"))
    else:
        label = t("your_data.choose_k")
        page = PAGES / "choosing_k.py"
        st.container(key="choose-k").page_link(page, label=label, query_params={"data": "yours"})
