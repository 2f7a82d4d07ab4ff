"""The test set's side of the page. It is scored in the background, so the pad never waits."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Bytes, Ints
from knn_core.digits import DigitReader
from knn_core.digits.disturb import Disturbance
from knn_core.digits.scoring import Exam, parts, stacked
from knn_core.digits.search import as_rows
from knn_core.digits.training import DigitData
from knn_core.digits.views import VIEWS, View
from knn_core.experiments.trial import NEVER_TESTED, Trial
from knn_core.model.dataset import Dataset
from knn_core.pieces import with_progress
from knn_core.scores import count_wrong
from knn_core.vote import TieBreak
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, note
from knn_lab.lessons.digits.pictures import NAMES
from knn_lab.work.cache import cached, call


class Scores(NamedTuple):
    answers: dict[View, Bytes]  # (test digits, k)
    wrong: dict[View, Ints]  # (k,)


def score_test_set(board: Board, reader: DigitReader, disturbance: Disturbance) -> Scores | None:
    """Each view's answers on the test set, or None until they are ready."""
    return board.later(score, reader.data, disturbance, reader.w, reader.p, reader.tie_break)


def score_by_default() -> None:
    """Have ready what the page first asks for."""
    reader = DigitReader()
    call(score, reader.data, Disturbance(), reader.w, reader.p, reader.tie_break)


def score(data: DigitData, disturbance: Disturbance, w: float, p: float, tie: TieBreak) -> Scores:
    exams = [Exam(data, view, disturbance) for view in VIEWS]
    found = [[exam.neighbors_of_part(at, p) for exam in exams] for at in with_progress(parts(data))]
    answers = {
        exam.view: exam.vote(stacked([*neighbors]), w, tie)
        for exam, neighbors in zip(exams, zip(*found, strict=True), strict=True)
    }
    wrong = {view: count_wrong(answers[view], data.test.labels) for view in VIEWS}
    return Scores({view: answers[view].astype(np.uint8) for view in VIEWS}, wrong)


@cached
def trial(exam: Exam) -> Trial:
    """The view's features as one table, for scikit-learn."""
    train, test = exam.data.features(exam.view), exam.test
    rows: NDArray[Any] = as_rows(
        np.concatenate([train, test.seen[exam.view]])
    )  # bytes, to save room
    labels = np.concatenate([exam.data.train.labels[: len(train)], test.labels])
    table = Dataset(exam.data.name, rows, labels, columns=(), classes=tuple(NAMES))
    return Trial(table, (NEVER_TESTED,) * len(train) + (0,) * len(test))


def about_the_data(reader: DigitReader) -> Node:
    data, real = reader.data, reader.data.sizes["raw"]
    more, generated = data.first_generated - real, len(data.train) - data.first_generated
    kind = "sizes" if reader.view == "raw" else "sizes_with_builtin" if more else "sizes_generated"
    sizes = t(f"digits.{kind}", real=real, more=more, generated=generated, test=len(data.test))
    own = reader.own is not None and t("digits.sizes_own", own=len(reader.own))
    return note(t(f"digits.about_{data.name}"), " ", sizes, " ", own)
