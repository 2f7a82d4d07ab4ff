"""The people behind the numbers: neighbours, mistakes and flipped predictions."""

from collections.abc import Sequence

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.datasets.dating import COLUMNS
from knn_core.explanation import Explanation
from knn_core.model.holdout import Holdout
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import number, t, worded
from knn_lab.board.nodes import Node, by_k, card, cells, h, note, table
from knn_lab.lessons.dating.names import column_names, rating_names
from knn_lab.lessons.dating.settings import taken_for
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.answer import named
from knn_lab.ui.views.errors import confusion_matrix
from knn_lab.ui.views.neighbor_table import distance_shares, neighbor_table


def why_this_verdict(board: Board, holdout: Holdout, person: Floats, near: Explanation) -> Node:
    train, names = holdout.train, rating_names()

    def neighbor(row: int) -> Sequence[Node]:
        return [named(train.target[row], names), *map(number, train.rows[row].tolist())]

    neighbors = neighbor_table(board, near, [t("dating.rating"), *column_names()], neighbor)
    landed = taken_for(holdout, person)
    shares = distance_shares(board, train, landed, near, column_names())
    moved = not np.array_equal(landed, person) and note(t("dating.moved"))
    return h("div.cards", card(shares, moved), h("div.card.wide", neighbors))


def mistakes(board: Board, holdout: Holdout, predicted: Ints) -> Node:
    matrix = confusion_matrix(board, predicted, holdout.test_target, rating_names())
    columns = {
        t("dating.rating"): holdout.test_target,
        t("dating.predicted"): predicted[:, board.k - 1],
    }
    listed = people_who_differ(board, holdout, t("dating.key_wrong"), columns)
    return h("div.cards", card(h("h2", t("errors.matrix")), matrix), listed)


def flip_count(board: Board, flipped: Bools | None) -> Node:
    """`flipped` is None while no mistake is made. Publishes the fact "flips"."""
    counts, texts = [0] * len(board.ks), [t("dating.no_mistake")] * len(board.ks)
    if flipped is not None:
        counts = at_stops(board, flipped.sum(axis=0)).tolist()
        texts = [t("dating.flips", count=count, total=len(flipped)) for count in counts]
    now, options = board.ks.index(board.k), worded("dating.flips", ("no", "yes"))
    board.facts["flips"] = Fact("yes" if counts[now] else "no", texts[now], options)
    return h("p.note", by_k(texts), spoiler=True, data_testid="flips")


def flips(board: Board, holdout: Holdout, right: Ints, mistaken: Ints) -> Node:
    columns = {
        t("dating.scaled_rightly"): right[:, board.k - 1],
        t("dating.scaled_wrongly"): mistaken[:, board.k - 1],
    }
    return people_who_differ(board, holdout, t("dating.key_flipped"), columns)


def people_who_differ(board: Board, holdout: Holdout, title: str, ratings: dict[str, Ints]) -> Node:
    """The test rows on which two lists of ratings disagree. Each can be put on the map."""
    board.follows_k = True
    names, (first, second) = rating_names(), ratings.values()
    rows = []
    for i in np.flatnonzero(first != second):
        values = holdout.test_rows[i].tolist()
        enter = {"set": dict(zip(COLUMNS, map(str, values), strict=True)), "scrollTo": ".picture"}
        row_number = h("button.quiet", t("dating.row", row=holdout.split.test[i] + 1), click=enter)
        rows.append(
            cells(row_number, *map(number, values), named(first[i], names), named(second[i], names))
        )
    listed = table(title, [t("dating.enter"), *column_names(), *ratings], rows)
    return h("div.card.wide", h("h2", f"{title}: {len(rows)}"), listed, data_testid="people")
