"""Predictions for a typed row or a file of rows, and their download."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core import InputError
from knn_core.errors import Note
from knn_core.neighbors import Neighbors
from knn_core.pieces import with_progress
from knn_core.tables.download import with_answers, written_rows
from knn_core.tables.evaluation import Evaluation, predict_every_k
from knn_core.tables.headings import told_apart
from knn_core.tables.limits import MAX_NEW_ROWS
from knn_core.tables.new_rows import NewRows, far_note, read_new_rows
from knn_core.tables.notes import shortened
from knn_core.tables.problem import Problem
from knn_core.tables.table import Table
from knn_lab.board import Board, Region
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, by_k, card, cells, h, note, row, table
from knn_lab.board.view import progress
from knn_lab.lessons.your_data.other_readings import other_sheets
from knn_lab.lessons.your_data.query import TYPED_LIMITS, Query, value_keys
from knn_lab.lessons.your_data.results import MOST_COLUMNS, answer_text
from knn_lab.lessons.your_data.settings import Study
from knn_lab.lessons.your_data.work import NotReady, ready
from knn_lab.ui import controls
from knn_lab.ui.uploads import receive, title_of, upload_buttons, why_refused
from knn_lab.work.cache import cached
from knn_lab.work.files import File
from knn_lab.work.workbench import workbench

SHOWN_ROWS = 20
ROWS_AT_ONCE = 250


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
    if board.events("download-tested"):
        board.save("test-predictions.csv", tested_rows(study, predicted[:, board.k - 1]))
    tested = controls.button(t("your_data.download_tested"), "download-tested")
    answers = answer_uploaded_rows(board, study)
    return card(
        h("h2", t("your_data.many_rows")),
        note(t("your_data.many_rows_help", limit=MAX_NEW_ROWS)),
        row(upload_buttons(board, "rows", t("your_data.upload_rows")), tested),
        why_refused(board, "rows"),
        answers,
    )


def answer_uploaded_rows(board: Board, study: Study) -> Node:
    """The last good file stays, for as long as its table does."""
    problem, data = study.evaluation.problem, board.link.values["data"]

    def read(file: File, sheet: str | None = None) -> NewRows | None:
        board.keep_results_private()
        return board.later(read_rows, file, study.table, problem, sheet, aside=True)

    sent = board.carried.get("rows")
    if arrived := receive(board, "rows", read):
        if sent and sent["id"] != arrived["id"]:
            board.discard(sent)
        sent = board.carried["rows"] = {**arrived, "data": data}
        board.link.set(rows_sheet=None)
    if not sent or sent["data"] != data:
        return None
    board.not_in_link.append(t("your_data.your_rows"))
    sheets: tuple[str, ...] = ()
    sheet = None
    try:
        file = ready(board.upload(sent, aside=True))
        new = ready(read(file))
        sheets = new.sheets
        if (place := board.link.whole("rows_sheet", -1, 0, len(sheets) - 1)) >= 0:
            new = ready(read(file, sheet := sheets[place]))
    except NotReady:
        return progress()
    except InputError as error:  # the sheet or the model's columns have changed since
        why, others = error.translate(language.get()), other_sheets("rows_sheet", sheets, sheet)
        return h("p.notice.readings", why, others, role="alert")
    settings = tuple(board.ks), board.w, board.p
    answers = board.later(predict_new, study.evaluation, new, *settings, aside=True)
    if answers is None:
        return progress()
    return listed_answers(board, problem, title_of(sent), new, answers)


def read_rows(file: File, table: Table, problem: Problem, sheet: str | None) -> NewRows:
    with workbench(len(file.data)):
        return read_new_rows(file.data, table, problem, sheet)


def predict_new(
    evaluation: Evaluation, new: NewRows, ks: tuple[int, ...], w: float, p: float
) -> NDArray[Any]:
    """(rows, ks). One search serves every k and every w."""
    answers, columns = [], np.array(ks) - 1
    for start in with_progress(range(0, len(new.values), ROWS_AT_ONCE)):
        found = search_new(evaluation, new, start, max(ks), p)
        answers.append(predict_every_k(evaluation.problem, found, w)[:, columns])
    return np.vstack(answers)


@cached
def search_new(evaluation: Evaluation, new: NewRows, start: int, k: int, p: float) -> Neighbors:
    return evaluation.model.neighbors(new.values[start : start + ROWS_AT_ONCE], k, p)


def listed_answers(
    board: Board, problem: Problem, name: str, new: NewRows, answers: NDArray[Any]
) -> Node:
    if board.events("download-predictions"):
        at_k = answers[:, list(board.ks).index(board.k)]
        board.save("predictions.csv", with_answers(new.cells, heading(problem), problem, at_k))
    shown = new.cells.iloc[:SHOWN_ROWS, :MOST_COLUMNS]
    rows = [
        cells(by_k(answer_text(problem, answer) for answer in every_k), *map(shortened, values))
        for every_k, values in zip(answers, shown.to_numpy().tolist(), strict=False)
    ]
    title = t("your_data.answered", name=name, rows=len(answers), shown=len(rows))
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
    with workbench(len(file.data) if file else 0):
        rows = written_rows(file.data, study.table) if file else study.table.frame
        tested = rows.iloc[problem.rows[study.evaluation.test]]
    return with_answers(tested, heading(problem), problem, answers)


def heading(problem: Problem) -> str:
    return t("values.predicted", name=problem.target_name)
