"""The neighbours in original units, and which columns made the distance."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from itertools import islice
from operator import itemgetter

import numpy as np

from knn_core.arrays import Floats
from knn_core.distance import column_shares
from knn_core.explanation import Explanation
from knn_core.model.training_set import TrainingSet
from knn_core.vote import weighted_mean
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, by_k, cells, first_k, h, note, table
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.sums import MOST_EXTRA_DIGITS, as_typed, operands, rounded, written_distance
from knn_lab.ui.views.values import value_text

MOST_COLUMNS_WRITTEN = 10


def neighbor_table(
    board: Board,
    near: Explanation,
    headings: Sequence[Node],
    describe: Callable[[int], Sequence[Node]],
    also_left_out: bool = False,
) -> Node:
    """`describe` gives a training row's cells, one for each heading."""
    found = zip(near.rows.tolist(), near.distances.tolist(), weight_texts(near), strict=True)
    most = None if also_left_out else board.ks[-1]
    texts = [
        (place, *describe(row), distance_text(distance, weight, board.w), weight)
        for place, (row, distance, weight) in enumerate(islice(found, most), start=1)
    ]
    rows = [first_k(cells(*text) for text in texts)]
    if also_left_out:
        faded = [cells(*text[:-1], "–", **{"class": "left-out"}) for text in texts]
        rows.append(by_k(faded[k:] for k in board.ks))
    headings = [t("steps.place"), *headings, t("steps.distance"), t("steps.weight")]
    return table(t("steps.neighbors"), headings, rows)


def weight_texts(near: Explanation) -> list[str]:
    """For a mean, with the digits that give the prediction at every k."""
    if near.tallies.size:
        return [*map(number, near.weights.tolist())]
    return operands(
        near.weights,
        lambda typed: weighted_mean(near.labels[None], typed[None])[0],
        near.winners,
        lambda means: [*map(value_text, means.tolist())],
    )


def distance_text(distance: float, weight: str, w: float) -> str:
    """With as few digits as give the weight that is shown."""
    shown = Decimal(weight.replace(",", ""))
    if w == 0 or distance == 0 or shown == 0:
        return number(distance)
    show = f"{{:.{max(3, len(shown.as_tuple().digits))}g}}".format
    typed = (rounded(distance, extra) for extra in range(MOST_EXTRA_DIGITS))
    return as_typed(next((d for d in typed if show(d**-w) == show(float(shown))), distance))


def nearest_distance(train: TrainingSet, query: Floats, near: Explanation, p: float) -> Node:
    """The first distance worked out, since the table's columns are in original units."""
    if len(query) > MOST_COLUMNS_WRITTEN:
        return None
    row, units = train.rows[near.rows[0]], train.scaler.unit
    return [
        h("h2", t("steps.nearest_distance")),
        h("p.formula", written_distance(query, row, near.distances[0], p, units)),
        train.scaling != "none" and note(t(f"steps.units_{train.scaling}")),
    ]


def distance_shares(
    board: Board,
    train: TrainingSet,
    query: Floats,
    near: Explanation,
    columns: Sequence[str],
) -> Node:
    """Each column's share of the distance: to the k neighbours, and to all training rows."""
    shares = column_shares(train.scaled, train.scaler(query), board.p)
    nearest = at_stops(board, np.cumsum(shares[near.rows], axis=0))
    return [
        h("h2", t("steps.shares_all")),
        share_bars(columns, shares.sum(axis=0, keepdims=True), itemgetter(0)),
        h("h2", t("steps.shares_nearest")),
        share_bars(columns, nearest, by_k),
        note(t("steps.shares_method")),
        nearest_distance(train, query, near, board.p),
    ]


def share_bars(columns: Sequence[str], totals: Floats, pick: Callable[[list[str]], Node]) -> Node:
    means = totals / np.maximum(totals.sum(axis=1, keepdims=True), 1)
    bars = [
        [
            h("span", name),
            h("div.bar", style=pick([f"width:{share:.0%}" for share in shares])),
            h("span", pick([f"{share:.2%}" for share in shares])),
        ]
        for name, shares in zip(columns, means.T.tolist(), strict=True)
    ]
    return h("div.bars.shares", bars)
