"""How often the model is wrong: the rate, its curve against k, and the confusion matrix."""

from collections.abc import Callable, Sequence

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.scores import confusion, wilson_interval
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, card, h, note
from knn_lab.ui.plots import Axis, Layer, axis, band, line, plot, points, rule
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.answer import named
from knn_lab.ui.views.class_order import in_order


def rate_text(wrong: int, total: int) -> str:
    return f"{wrong}/{total} = {wrong / total:.1%}"


def error_rate(
    board: Board, label: str, wrong: Ints, total: int, *extra: Node, unseen: bool = True
) -> Node:
    """Only an error on `unseen` rows estimates anything, so only that gets an interval."""
    headline = error_headline(board, label, wrong, total)
    return card(headline, unseen and error_interval(board, wrong, total), *extra, spoiler=True)


def error_headline(board: Board, label: str, wrong: Ints, total: int) -> Node:
    """`wrong` has a count for k = 1, 2, ... Publishes the fact "error"."""
    now = int(wrong[board.k - 1])
    board.facts["error"] = Fact(now / total, rate_text(now, total))
    figure = by_k(rate_text(count, total) for count in at_stops(board, wrong).tolist())
    headline = h("div", h("h2", label), h("p.figure", figure, data_testid="error-rate"))
    board.parts |= {"error": lambda: figure, "error_card": lambda: card(headline)}
    return headline


def error_interval(board: Board, wrong: Ints, total: int) -> Node:
    lows, highs = wilson_interval(at_stops(board, wrong), total)
    ends = zip(lows.tolist(), highs.tolist(), strict=True)
    return note(by_k(t("errors.interval", low=low, high=high) for low, high in ends))


def error_curve(board: Board, wrong: Ints, total: int) -> Node:
    """Error against k with its interval."""
    ks = np.arange(1, len(wrong) + 1)
    low, high = wilson_interval(wrong, total)
    y = axis("", 0, min(1.0, round_up(high.max())), percent=True)
    return curve_against_k(board, t("errors.curve"), y, wrong / total, band(ks, low, high))


def curve_against_k(board: Board, label: str, y: Axis, values: Floats, *behind: Layer) -> Node:
    """Any score for k = 1, 2, ..., with the current k marked."""
    ks = np.arange(1, len(values) + 1)
    x = axis("k", 1, max(len(values), 2), whole=True, step=1, log=len(values) > 60)
    current = by_k([[k] for k in board.ks]), by_k(at_stops(board, values)[:, None])
    return plot(
        "curve",
        label,
        x,
        y,
        [layer | {"spoiler": True} for layer in behind],
        line(ks, values, color="accent", width=2.5, spoiler=True),
        rule(x=by_k(board.ks), color="muted", dashed=True),
        points(*current, color="accent", size=6, spoiler=True),
    )


def round_up(rate: float) -> float:
    """The top of an error axis, in coarse steps so that it stays still as a slider moves."""
    return next(top for top in (0.05, 0.1, 0.2, 0.3, 0.5, 0.75, np.inf) if top >= rate)


def confusion_matrix(
    board: Board,
    predicted: Ints,
    truth: Ints,
    names: Sequence[str],
    cell: Callable[[int, int, Node], Node] = lambda true, said, count: count,
) -> Node:
    """`predicted` is (rows, k). `cell` may wrap a count, in a button for instance."""
    counts = confusion(at_stops(board, predicted.T).T, truth, len(names))
    heat = np.sqrt(counts / np.maximum(counts.sum(axis=2, keepdims=True), 1))
    shades = np.array([f"--heat:{tenths / 10}" for tenths in range(11)])
    styles = shades[np.ceil(heat * 10).astype(int)].transpose(1, 2, 0).tolist()
    numbers = counts.transpose(1, 2, 0).tolist()
    labels = in_order(names)
    rows = [
        h(
            "tr",
            h("th", named(true, names), scope="row"),
            [
                h(
                    "td.right" if true == said else "td",
                    cell(true, said, by_k(numbers[true][said])),
                    style=by_k(styles[true][said]),
                )
                for said in labels
            ],
        )
        for true in labels
    ]
    columns = [h("th", named(said, names), scope="col") for said in labels]
    head = h("thead", h("tr", h("th", t("errors.matrix_corner")), columns))
    matrix = h("table.matrix", head, h("tbody", rows), data_testid="confusion")
    return h("div.scrolls", matrix, tabindex=0, role="group", aria_label=t("errors.matrix"))
