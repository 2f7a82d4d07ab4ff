"""The answer for one row, the error on the test rows, and the tabs that explain them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.scores import count_wrong, root_mean_square_error
from knn_core.tables.evaluation import MAX_TEST_ROWS
from knn_core.tables.headings import told_apart
from knn_core.tables.problem import Feature, Problem
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, card, cells, h, note, table
from knn_lab.lessons.your_data.decisions import leak
from knn_lab.lessons.your_data.picture import sample_note
from knn_lab.lessons.your_data.query import Neighborhood, Query, showing_row
from knn_lab.lessons.your_data.settings import Study
from knn_lab.ui.views.answer import answer, named
from knn_lab.ui.views.errors import confusion_matrix, error_curve, error_rate, rate_text
from knn_lab.ui.views.neighbor_table import distance_shares, neighbor_table
from knn_lab.ui.views.values import predicted_against_true, typical_miss, value_answer

MOST_COLUMNS = 12  # in a list of rows, or of shares
MOST_MISTAKES = 50


def class_names(problem: Problem) -> list[str]:
    return told_apart(problem.classes)


def answer_text(problem: Problem, answer: Any) -> Node:
    return named(answer, class_names(problem)) if problem.classes else number(answer)


def row_answer(board: Board, study: Study, query: Query, around: Neighborhood) -> Node:
    evaluation, problem = study.evaluation, study.evaluation.problem
    if query.is_new:
        back = h("button.quiet", t("your_data.back"), click={"set": showing_row(study, query.row)})
        about = note(t("your_data.new_row"), " ", back)
    else:
        kind = "test_row" if query.row in evaluation.test else "training_row"
        truth = h("span.truth", answer_text(problem, problem.target[query.row]))
        about = note(
            t(
                f"your_data.{kind}",
                row=study.file_rows(query.row),
                target=study.target_title,
            ),
            " ",
            truth,
        )
    if problem.classes:
        return answer(board, around.near, class_names(problem), t("your_data.things"), about)
    return value_answer(board, around.near, about)


def test_error(board: Board, study: Study, predicted: NDArray[Any]) -> Node:
    evaluation, doubt = study.evaluation, leak(board, study)
    truth, to_beat = evaluation.truth, evaluation.error_without_features()
    score = "rate" if evaluation.problem.classes else "error"
    label = t(f"your_data.{score}_" + ("left_out" if evaluation.leave_one_out else "test"))
    if not evaluation.problem.classes:
        misses = root_mean_square_error(predicted, truth)
        return [doubt, typical_miss(board, label, misses, to_beat)]
    wrong, total = count_wrong(predicted, truth), len(truth)
    baseline = t("your_data.largest_class", rate=rate_text(int(to_beat), total))
    compared = h("p.note", baseline, data_testid="baseline")
    return error_rate(board, label, wrong, total, doubt, compared, error_curve(board, wrong, total))


def about_the_test(study: Study) -> Node:
    evaluation, name = study.evaluation, study.source.title
    if evaluation.leave_one_out:
        return note(t("your_data.about_left_out", name=name, rows=len(evaluation.problem)))
    sizes = {"train": len(evaluation.model.rows), "test": len(evaluation.test)}
    capped = t("your_data.test_capped") if len(evaluation.test) == MAX_TEST_ROWS else None
    return note(t("your_data.about_split", name=name, **sizes), " ", capped)


def value_cell(feature: Feature, value: float) -> str:
    if np.isnan(value):
        return "?"
    return told_apart(feature.categories)[int(value)] if feature.categories else number(value)


def row_button(study: Study, row: int) -> Node:
    show = {"set": showing_row(study, row), "scrollTo": ".picture"}
    return h("button.quiet", t("your_data.row_number", row=study.file_rows(row)), click=show)


def row_cells(problem: Problem, row: int) -> list[str]:
    return list(map(value_cell, problem.features[:MOST_COLUMNS], problem.values[row].tolist()))


def headings(problem: Problem) -> list[str]:
    return told_apart((feature.name for feature in problem.features), 24)[:MOST_COLUMNS]


def why_this_answer(board: Board, study: Study, query: Query, around: Neighborhood) -> Node:
    problem = study.evaluation.problem

    def neighbor(place: int) -> Sequence[Node]:
        row = around.rows[place]
        target = answer_text(problem, problem.target[row])
        return [row_button(study, row), target, *row_cells(problem, row)]

    titles = [t("your_data.which_row"), study.target_title, *headings(problem)]
    neighbors = neighbor_table(board, around.near, titles, neighbor)
    hidden = len(problem.features) > MOST_COLUMNS and note(
        t("your_data.first_columns", count=MOST_COLUMNS)
    )
    names = told_apart(query.model.encoder.axis_names(problem.features))
    shares = distance_shares(board, around.train, query.point, around.near, names)
    scrolling = h("div.scrolls", shares, tabindex=0, role="group", aria_label=t("steps.shares_all"))
    return h(
        "div.cards",
        card(scrolling, note(sample_note(query, around))),
        h("div.card.wide", neighbors, hidden),
    )


def where_it_errs(board: Board, study: Study, predicted: NDArray[Any]) -> Node:
    """The confusion matrix or the residuals, and the worst rows, each of which can be explained."""
    board.follows_k = True
    evaluation, problem = study.evaluation, study.evaluation.problem
    truth, said = evaluation.truth, predicted[:, board.k - 1]
    if problem.classes:
        overview = confusion_matrix(board, predicted, truth, class_names(problem))
        worst = np.flatnonzero(said != truth)
        title = f"{t('your_data.key_wrong')}: {len(worst)}"
    else:
        overview = predicted_against_true(board, study.target_title, predicted, truth)
        worst, title = (
            np.argsort(-np.abs(said - truth), kind="stable"),
            t("your_data.largest_misses"),
        )
    rows = [
        cells(
            row_button(study, row),
            answer_text(problem, truth[i]),
            answer_text(problem, said[i]),
            *row_cells(problem, row),
        )
        for i, row in zip(worst[:MOST_MISTAKES], evaluation.test[worst], strict=False)
    ]
    titles = [t(f"your_data.{name}") for name in ("which_row", "true", "predicted")]
    rest = len(worst) > MOST_MISTAKES and note(t("your_data.first_rows", count=MOST_MISTAKES))
    listed = h(
        "div.card.wide", h("h2", title), table(title, titles + headings(problem), rows), rest
    )
    return h("div.cards", card(overview), listed)
