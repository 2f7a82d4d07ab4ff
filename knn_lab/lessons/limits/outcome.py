"""What every experiment reports: a conclusion for each k, the test error, and the code."""

from collections.abc import Callable

import numpy as np

from knn_core.arrays import Ints
from knn_core.experiments.measures import directions
from knn_core.experiments.trial import split_trial
from knn_core.model.holdout import Holdout
from knn_core.scores import count_wrong, wilson_interval
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, note
from knn_lab.lessons.limits.scene import Scene
from knn_lab.ui.plots import axis, band, key, legend, line
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.views.code import Steps, code_is_open, show_code
from knn_lab.ui.views.conclusion import conclusion
from knn_lab.ui.views.errors import confusion_matrix, curve_against_k, error_rate, round_up


def predictions(board: Board, holdout: Holdout) -> Ints:
    return predict_test_rows(holdout, board.k_stops[-1], board.w, board.p)


def wrong(board: Board, holdout: Holdout) -> Ints:
    return count_wrong(predictions(board, holdout), holdout.test_target)


def conclude(
    board: Board, before: Ints, after: Ints, total: int, sentence: Callable[..., str]
) -> Node:
    """How a rate moved, at each k. `sentence` takes `k` and the `change` in words."""
    moves, headlines, sentences = directions(before, after, total), [], []
    for k in board.ks:
        move, old, new = moves[k - 1], before[k - 1] / total, after[k - 1] / total
        headlines.append(f"{old:.1%} → {new:.1%}")
        sentences.append(sentence(k=k, change=t(f"limits.change_{move}", before=old, after=new)))
    return board.part("comparison", conclusion(by_k(headlines), by_k(sentences)))


def compare(
    board: Board, holdout: Holdout, before: Ints, baseline: str, sentence: Callable[..., str]
) -> None:
    """The usual result: the test error against a baseline's."""
    after, total = wrong(board, holdout), len(holdout.test_target)
    board.results(
        conclude(board, before, after, total, sentence),
        error_against(board, holdout, before, baseline),
    )


def error_against(board: Board, holdout: Holdout, before: Ints, baseline: str) -> Node:
    label, after, total = t("errors.test"), wrong(board, holdout), len(holdout.test_target)
    curves = two_curves(board, label, before, after, total, baseline)
    return error_rate(board, label, after, total, curves)


def two_curves(
    board: Board, measure: str, before: Ints, after: Ints, total: int, baseline: str
) -> Node:
    ks = np.arange(1, len(after) + 1)
    low, high = wilson_interval(after, total)
    y = axis("", 0, min(1.0, round_up(max(high.max(), before.max() / total))), percent=True)
    behind = band(ks, low, high), line(ks, before / total, dashed=True)
    label = t("limits.curves", measure=measure, baseline=baseline)
    return [
        curve_against_k(board, label, y, after / total, *behind),
        legend([(key("line", "accent"), measure), (key("dashed"), baseline)]),
    ]


def details(
    board: Board, scene: Scene, holdout: Holdout, steps: Steps = (), ending: str = ""
) -> None:
    """Name the data, and add the tabs that every experiment has."""
    train, predicted = holdout.train, predictions(board, holdout)
    about = t("limits.about", data=scene.source, train=len(train), test=len(predicted))
    board.controls(note(about))
    if board.tab("mistakes", t("errors.matrix")):
        board.more(confusion_matrix(board, predicted, holdout.test_target, scene.classes))
    if code_is_open(board):
        show_code(board, split_trial(holdout), predicted, ending, steps=steps)
