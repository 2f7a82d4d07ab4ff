"""Helen's table and its scaling, for steps of the course."""

from functools import partial

import numpy as np

from knn_core.arrays import Floats
from knn_core.distance import column_shares
from knn_core.model.holdout import Holdout
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, card, cells, h, note, table
from knn_lab.lessons.dating.names import column_names, rating_names
from knn_lab.ui.views.answer import named
from knn_lab.ui.views.neighbor_table import share_bars
from knn_lab.ui.views.sums import operands, signed

SHOWN_PEOPLE = 6


def offer_parts(board: Board, holdout: Holdout, person: Floats) -> None:
    def shares() -> Floats:
        return column_shares(holdout.train.scaled, holdout.train.scaler(person), board.p)

    def bars() -> Node:
        totals = shares().sum(axis=0, keepdims=True)
        return card(h("h2", t("steps.shares_all")), share_bars(column_names(), totals, min))

    board.parts |= {
        "table": partial(first_people, holdout),
        "shares": bars,
        "flips": lambda: None,  # the page counts them while the mistake is on
        "minmax": partial(scaled_by_hand, holdout.train.rows, person),
        "people": lambda: number(len(holdout.data)),
        "train": lambda: number(len(holdout.train)),
        "test": lambda: number(len(holdout.test_target)),
        "most_miles": lambda: number(holdout.data.features[:, 0].max()),
        "most_gaming": lambda: number(holdout.data.features[:, 1].max()),
        "most_ice_cream": lambda: number(holdout.data.features[:, 2].max()),
    }


def first_people(holdout: Holdout) -> Node:
    data, names = holdout.data, rating_names()
    rows = [
        cells(*map(number, values), named(label, names))
        for values, label in zip(data.features[:SHOWN_PEOPLE].tolist(), data.target, strict=False)
    ]
    listed = table(t("dating.rating"), [*column_names(), t("dating.rating")], rows, "large")
    return [listed, note(t(f"dating.data_{data.name}"))]


def scaled_by_hand(train: Floats, person: Floats) -> Node:
    def worked(name: str, *values: float) -> Node:
        def scale(typed: Floats) -> float:
            return float((typed[0] - typed[1]) / (typed[2] - typed[1]))

        result = scale(np.array(values))
        x, low, high = map(signed, operands(values, scale, result))
        written = f"({x} − {low}) ÷ ({high} − {low}) = "
        return [h("h2", name), h("p.formula", written, h("strong", number(result)))]

    ranges = zip(column_names(), person, train.min(axis=0), train.max(axis=0), strict=True)
    return card([worked(*each) for each in ranges])
