"""Regression's answer and error: the counterparts of answer.py and errors.py."""

import numpy as np

from knn_core.arrays import Floats
from knn_core.explanation import Explanation
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, card, h, note
from knn_lab.ui.plots import Layer, axis, key, legend, line, padded, plot, points, rule
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.answer import verdict
from knn_lab.ui.views.errors import curve_against_k
from knn_lab.ui.views.sums import written_mean


def value_text(value: float) -> str:
    """As the exported script prints it."""
    return f"{value:,.3f}" if abs(value) >= 0.01 or value == 0 else f"{value:.3g}"


def value_answer(board: Board, near: Explanation, *extra: Node) -> Node:
    """The predicted value, with its mean written out. Publishes the fact "prediction"."""
    now = float(near.winners[board.k - 1])
    board.facts["prediction"] = Fact(now, value_text(now))
    values = by_k(map(value_text, at_stops(board, near.winners).tolist()))
    kind = "values.weighted_mean" if board.w else "values.mean"
    reasons = by_k(t(kind if k > 1 else "values.nearest", k=k) for k in board.ks)
    sums = h("p.formula", by_k(mean_of_first(near, k, board.w) for k in board.ks))
    return board.part(
        "answer", verdict(h("span", values, data_testid="prediction"), reasons, sums, *extra)
    )


def mean_of_first(near: Explanation, k: int, w: float) -> str:
    weights = near.weights[:k] if w else None
    return written_mean(near.labels[:k], weights, near.winners[k - 1], value_text)


def typical_miss(board: Board, label: str, misses: Floats, without_features: float) -> Node:
    """The root mean square error for k = 1, 2, ..., beside that of always answering the mean.

    Publishes the fact "error".
    """
    now = float(misses[board.k - 1])
    board.facts["error"] = Fact(now, value_text(now))
    figure = by_k(map(value_text, at_stops(board, misses).tolist()))
    y = axis("", 0, 1.2 * max(float(misses.max()), without_features) or 1)
    baseline = rule(y=without_features, text=t("values.always_mean"), color="muted", dashed=True)
    return card(
        h("div", h("h2", label), h("p.figure", figure, data_testid="error-rate")),
        note(t("values.rmse")),
        curve_against_k(board, t("values.curve"), y, misses, baseline),
        spoiler=True,
    )


def predicted_against_true(
    board: Board, name: str, predicted: Floats, truth: Floats, *extra: Layer
) -> Node:
    """`predicted` is (rows, k). A point's height above the diagonal is its residual."""
    low, high = padded(np.append(truth, [predicted.min(), predicted.max()]))
    picture = plot(
        "residuals",
        t("values.picture"),
        axis(t("values.true", name=name), low, high),
        axis(t("values.predicted", name=name), low, high),
        line([low, high], [low, high], color="muted", dashed=True),
        points(truth, by_k(at_stops(board, predicted.T)), color="accent", size=5, spoiler=True),
        list(extra),
        aspect=1,
    )
    return picture, legend([(key("dashed", "muted"), t("values.perfect"))])
