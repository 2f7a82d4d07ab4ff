"""One prediction worked by hand: distances, sort, take k, count, choose."""

from collections.abc import Sequence
from typing import Any

from knn_core.arrays import Floats
from knn_core.explanation import Explanation
from knn_core.vote import TieBreak
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, by_k, card, first_k, h, note
from knn_lab.ui.plots import mark
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.answer import named, reason
from knn_lab.ui.views.sums import written_distance, written_votes

LISTED = 18  # sorted distances before "…"
WRITTEN_OUT = 6  # distances


def five_steps(*arguments: Any) -> Node:
    return h("div.cards.steps", step_cards(*arguments), data_testid="steps")


def step_cards(
    board: Board,
    near: Explanation,
    rows: Floats,
    query: Floats,
    names: Sequence[str],
    things: str,
    tie_break: TieBreak,
) -> list[Node]:
    places = range(len(near.rows))
    in_table_order = sorted(places[:WRITTEN_OUT], key=lambda place: near.rows[place])
    chips = [h("span", mark(near.labels[i]), number(near.distances[i])) for i in places]
    formulas = [
        h(
            "p.formula",
            mark(near.labels[i]),
            written_distance(query, rows[near.rows[i]], near.distances[i], board.p),
        )
        for i in in_table_order
    ]
    unwritten = len(rows) - len(formulas)
    counts = [
        h("p.formula", named(label, names), ": ", by_k(vote_sums(board, near, label)))
        for label, name in enumerate(names)
        if name
    ]
    winners = near.winners_by(tie_break)
    choices = by_k(
        [h("strong", named(winners[k - 1], names)), " — ", reason(near, names, things, k, board.w)]
        for k in board.ks
    )
    return [
        step(1, formulas, unwritten > 0 and note(t("steps.unwritten", count=unwritten))),
        step(2, h("div.row", chips[:LISTED], len(rows) > LISTED and "…")),
        step(3, h("p", "k = ", by_k(board.ks)), h("div.row", first_k(chips))),
        step(4, counts),
        step(5, h("p", choices)),
    ]


def step(place: int, *content: Node) -> Node:
    return card(h("h2", t(f"steps.step_{place}")), *content)


def vote_sums(board: Board, near: Explanation, label: int) -> list[str]:
    """A class's votes as a written sum, for each k."""
    voters = near.labels == label
    distances, weights = near.distances[voters], near.weights[voters]
    totals = near.tallies[voters, label].tolist()
    counts = at_stops(board, voters.cumsum()).tolist()
    sums = {0: "0"} | {
        count: written_votes(distances[:count], weights[:count], totals[count - 1], board.w)
        for count in set(counts) - {0}
    }
    return [sums[count] for count in counts]
