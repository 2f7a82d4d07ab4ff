"""Predictions for a typed row or a file of rows, and their download."""

from typing import Any

import numpy as np
import streamlit as st
from numpy.typing import NDArray

from knn_core import InputError
from knn_core.tables.download import with_answers, written_rows
from knn_core.tables.evaluation import Evaluation, predict_rows
from knn_core.tables.headings import told_apart
from knn_core.tables.limits import MAX_NEW_ROWS
from knn_core.tables.new_rows import NewRows, far_note, read_new_rows
from knn_core.tables.notes import Note, shortened
from knn_core.tables.problem import Problem
from knn_core.tables.table import Table
from knn_lab.board.board import Board, Region, progress
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, by_k, card, cells, h, note, row, table
from knn_lab.lessons.your_data.other_readings import other_sheets
from knn_lab.lessons.your_data.query import TYPED_LIMITS, Query, value_keys
from knn_lab.lessons.your_data.results import MOST_COLUMNS, answer_text
from knn_lab.lessons.your_data.settings import Study
from knn_lab.lessons.your_data.work import if_ready
from knn_lab.ui import controls
from knn_lab.ui.uploads import File, Inbox, open_inbox, upload_buttons
from knn_lab.visitor import keep_results_private

SHOWN_ROWS = 20


def typed_row(board: Board, study: Study, query: Query, answers: NDArray[Any]) -> Node:
    """`answers` are this row's, for every k."""
    problem, fields = study.evaluation.problem, Region()
    filled = np.where(np.isnan(query.values), query.model.encoder.fills, query.values).tolist()
    for key, feature, value in zip(value_keys(study), problem.features, filled, strict=True):
        label = study.table.short_names[feature.name]
        if feature.categories:
            options = {
                str(place): name for place, name in enumerate(told_apart(feature.categories))
            }
            controls.select(board, key, label, options, str(int(value)), fields)
        else:
            fields(controls.typed_field(key, label, value, TYPED_LIMITS, step="any"))
    said = by_k(answer_text(problem, answers[k - 1]) for k in board.ks)
    far = far_note(query.values[None], problem)
    return card(
        h("h2", t("your_data.type_row")),
        h("p.figure", said),
        far and notice(far),
        h("div.reading", fields),
    )


def notice(said: Note, *others: Node) -> Node:
    return h("p.notice.readings", said.translate(language.get()), *others)


def many_rows(board: Board, study: Study, predicted: NDArray[Any]) -> Node:
    board.follows_k = True
    if board.events("download-tested"):
        board.save("test-predictions.csv", tested_rows(study, predicted[:, board.k - 1]))
    inbox = open_inbox(board, "rows")
    tested = controls.button(t("your_data.download_tested"), "download-tested")
    answers = answer_uploaded_rows(board, study, inbox)
    return card(
        h("h2", t("your_data.many_rows")),
        note(t("your_data.many_rows_help", limit=MAX_NEW_ROWS)),
        row(upload_buttons("rows", t("your_data.upload_rows"), inbox), tested),
        inbox.why_refused(),
        answers,
    )


def answer_uploaded_rows(board: Board, study: Study, inbox: Inbox) -> Node:
    """The last good file stays, for as long as its table does."""
    table, kept = st.session_state.get("new_rows", (None, None))
    file = inbox.arrived or (kept if table is study.source.table else None)
    if file is None:
        return None
    keep_results_private()
    if inbox.arrived:
        board.link.set(rows_sheet=None)
    sheets = () if inbox.arrived else st.session_state["new_sheets"]
    place = board.link.whole("rows_sheet", -1, 0, len(sheets) - 1)
    sheet = sheets[place] if place >= 0 else None
    try:
        size, settings = 5 * file.cells + study.table.frame.size, (sheet, board.k, board.w, board.p)
        found = if_ready(size, predict_file, file, study.table, study.evaluation, *settings)
    except InputError as error:
        if file is not inbox.arrived:  # the sheet or the model's columns have changed since
            why, others = error.translate(language.get()), other_sheets("rows_sheet", sheets, sheet)
            return h("p.notice.readings", why, others, role="alert")
        inbox.refuse(error)
        return answer_uploaded_rows(board, study, inbox)
    if found is None:
        board.pending_aside = True
        return progress()
    st.session_state["new_rows"], inbox.arrived = (study.source.table, file), None
    st.session_state["new_sheets"] = found[0].sheets
    return listed_answers(board, study.evaluation.problem, file, *found)


def predict_file(
    file: File, table: Table, evaluation: Evaluation, sheet: str | None, k: int, w: float, p: float
) -> tuple[NewRows, NDArray[Any]]:
    new = read_new_rows(file.data, table, evaluation.problem, sheet)
    return new, predict_rows(evaluation, new.values, k, w, p)


def listed_answers(
    board: Board, problem: Problem, file: File, new: NewRows, answers: NDArray[Any]
) -> Node:
    if board.events("download-predictions"):
        board.save("predictions.csv", with_answers(new.cells, heading(problem), problem, answers))
    shown = new.cells.iloc[:SHOWN_ROWS, :MOST_COLUMNS]
    rows = [
        cells(answer_text(problem, answer), *map(shortened, values))
        for answer, values in zip(answers, shown.to_numpy().tolist(), strict=False)
    ]
    title = t("your_data.answered", name=file.title, rows=len(answers), shown=len(rows))
    others = other_sheets("rows_sheet", new.sheets, new.sheet)
    return h(
        "div.stack",
        row(controls.button(t("your_data.download"), "download-predictions"), note(title)),
        bool(others) and notice(Note("doubt_sheet", sheet=new.sheet), others),
        [notice(remark) for remark in new.notes],
        table(title, [t("your_data.predicted"), *told_apart(shown.columns)], rows),
        data_testid="new-predictions",
    )


def tested_rows(study: Study, answers: NDArray[Any]) -> bytes:
    problem, file = study.evaluation.problem, study.source.file
    rows = written_rows(file.data, study.table) if file else study.table.frame
    tested = rows.iloc[problem.rows[study.evaluation.test]]
    return with_answers(tested, heading(problem), problem, answers)


def heading(problem: Problem) -> str:
    return t("values.predicted", name=problem.target_name)
