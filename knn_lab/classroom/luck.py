"""Everyone's luck: each student has their own split, chooses k, and opens their test set once."""

from sqlite3 import Connection
from typing import Any

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.datasets.dating import dating_sources, load_dating
from knn_core.model.dataset import Dataset
from knn_core.scores import count_wrong
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, card, h, note, row
from knn_lab.class_file.room import Student, count_here
from knn_lab.class_file.store import rows
from knn_lab.classroom.seat import Seat
from knn_lab.lessons.choosing_k import luck, sealing, validating
from knn_lab.lessons.choosing_k.sealed import with_sealed_rows
from knn_lab.lessons.choosing_k.study import Study
from knn_lab.ui.controls import slider_node
from knn_lab.ui.plots import axis, boxes, plot
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.sliders import USUAL_MAX_K
from knn_lab.ui.views.errors import rate_text
from knn_lab.work.cache import cached

KS = list(range(1, USUAL_MAX_K + 1))
FOLDS, W, P = 5, 0.0, 2.0


def everyones_luck(seat: Seat) -> None:
    seat.board.has_tabs = False
    seat.board.classes.append("course")
    data = load_dating(dating_sources()[0])
    own_split(seat, seat.student, data) if seat.student else histograms(seat, data)


@cached
def study_for(data: Dataset, seed: int) -> Study:
    """A test set as large as those of the simulated splits."""
    return Study(*sealing.seal(data, np.arange(len(data)), seed), seed, "minmax")


def own_split(seat: Seat, student: Student, data: Dataset) -> None:
    board, study = seat.board, study_for(data, 10**6 + student.id)
    board.k_stops = board.ks = KS
    board.k = board.link.whole("k", 5, 1, KS[-1])
    errors = board.later(validating.validate, study, FOLDS, KS[-1], W, P)
    if errors is None:
        return
    predicted = predict_test_rows(with_sealed_rows(study, study.scaling), KS[-1], W, P)
    wrong = int(count_wrong(predicted, study.sealed.target)[board.k - 1])

    def open_once(file: Connection, event: dict[str, Any]) -> None:
        file.execute(
            "INSERT OR IGNORE INTO luck VALUES (?, ?, ?, ?)",
            [student.id, board.k, wrong, len(predicted)],
        )

    seat.student_does("open-test", open_once)
    board.top(h("p.step-text", t("class.luck_student", rows=len(study.sealed))))
    board.picture(validating.validation_curve(board, errors))
    board.sliders(slider_node("k", t("common.k"), KS, board.k, start=1))
    validating.validation_error(board, errors)
    click = {"event": {"name": "open-test"}}
    result = h("button.primary", t("class.open_once"), click=click, data_testid="open-test")
    for mine in rows("SELECT * FROM luck WHERE student = ?", student.id):
        figure = h("p.figure", rate_text(mine["wrong"], mine["total"]), data_testid="sealed-error")
        result = card(h("h2", t("class.your_test", k=mine["k"])), figure)
    board.results(board.parts["error_card"](), result)


def histograms(seat: Seat, data: Dataset) -> None:
    board = seat.board
    sql = """SELECT k, wrong, total FROM luck JOIN students ON id = student
        WHERE class = ? AND NOT removed"""
    ks, wrong, totals = (
        np.array([tuple(one) for one in rows(sql, seat.room.id)], int).reshape(-1, 3).T
    )
    board.top(h("p.step-text", t("class.luck_teacher")))
    opened = h("strong", len(ks), data_testid="luck-count")
    board.top(row(h("span.answers", opened, " ", t("class.opened", here=count_here(seat.room)))))
    simulated = luck.wrong_in_all_splits(board, whole_table(data), KS[-1], W, P)
    if simulated is None:
        return
    k, size = int(np.median(ks)) if len(ks) else 5, sealing.usual_test_size(len(data))
    rates, others = wrong / np.maximum(totals, 1), simulated[:, k - 1] / size
    top = max(others.max(), rates.max(initial=0)) + 2 / size
    board.picture(
        h(
            "div.histograms",
            histogram("ks", t("class.luck_ks"), axis("k", 0, KS[-1] + 1, whole=True), ks, 1),
            histogram(
                "errors",
                t("class.luck_errors"),
                axis(t("errors.test"), -1 / size, top, percent=True),
                rates,
                1 / size,
            ),
            histogram(
                "simulated",
                t("class.luck_simulated", count=len(others), k=k),
                axis(t("errors.test"), -1 / size, top, percent=True),
                others,
                1 / size,
            ),
        ),
        note(t(f"dating.data_{data.name}")),
    )


@cached
def whole_table(data: Dataset) -> Study:
    """With nothing sealed, its splits are like the students'."""
    return Study(data, sealing.rows_of(data, np.arange(0)), 0, "minmax")


def histogram(name: str, title: str, x: dict[str, Any], values: Floats | Ints, step: float) -> Node:
    places, counts = np.unique(values, return_counts=True)
    bars = boxes(places - 0.45 * step, places + 0.45 * step, 0 * counts, counts, color="accent")
    y = axis("", 0, max(4, 1.1 * counts.max(initial=0)), whole=True)
    return h("div.stack", h("h2", title), plot(name, title, x, y, bars), data_testid=f"luck-{name}")
