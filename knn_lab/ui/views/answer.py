"""The prediction as a sentence with its reason, and the vote behind it."""

from collections.abc import Sequence

import numpy as np

from knn_core.explanation import Explanation
from knn_core.vote import TieBreak
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, by_k, h
from knn_lab.ui.plots import mark
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.class_order import in_order

MOST_BARS = 4


def answer(
    board: Board,
    explanation: Explanation,
    names: Sequence[str],
    things: str,
    *extra: Node,
    tie_break: TieBreak = "first",
) -> Node:
    """Publishes the fact "prediction".

    `things` is what the rows are called: "films". A class whose name is empty has no rows.
    """
    winners = explanation.winners_by(tie_break).tolist()
    chosen = [winners[k - 1] for k in board.ks]
    reasons = [reason(explanation, names, things, k, board.w) for k in board.ks]
    board.facts["prediction"] = prediction_fact(explanation, names, things, board.k, board.w)
    shown = verdict(
        [
            h("span", **{"class": by_k(f"mark class-{label}" for label in chosen)}),
            h("span", by_k(names[label] for label in chosen), data_testid="prediction"),
        ],
        by_k(reasons),
        vote_bars(board, explanation, names),
        last_place_note(board, explanation),
        *extra,
    )
    return board.part("answer", shown)


def verdict(headline: Node, why: Node, *extra: Node) -> Node:
    """The answer's card. A screen reader announces it when it changes."""
    spoken = h("div", h("p.verdict", headline), h("p.reason", why), role="status")
    return h("div.card.answer", spoken, *extra, spoiler=True)


def prediction_fact(near: Explanation, names: Sequence[str], things: str, k: int, w: float) -> Fact:
    """After a tied vote, each of the tied classes was a sound guess too."""
    leading = [str(label) for label in np.flatnonzero(near.leaders[k - 1])]
    options = {str(label): names[label] for label in in_order(names)}
    options["tie"] = t("answer.tied_region")
    if len(leading) > 1:
        value, why = "tie", tie_and_rules("answer.tied_vote", near, names, k)
    else:
        value, why = leading[0], reason(near, names, things, k, w)
    text = t("answer.with_reason", name=options[value], reason=why)
    return Fact(value, text, options, also_sound=tuple(leading))


def tie_and_rules(wording: str, near: Explanation, names: Sequence[str], k: int) -> str:
    leading = [label for label in in_order(names) if near.leaders[k - 1, label]]
    first, nearest = near.winners[k - 1], near.nearest_winners[k - 1]
    by_label = "" if first == leading[0] else t("answer.first_by_label")
    rules = t("answer.tie_rules", first=names[first], nearest=names[nearest], by_label=by_label)
    score = " : ".join(map(number, near.tallies[k - 1, leading].tolist()))
    return t(wording, score=score, rules=rules)


def reason(explanation: Explanation, names: Sequence[str], things: str, k: int, w: float) -> str:
    votes, winner = explanation.tallies[k - 1].tolist(), explanation.winners[k - 1]
    if sum(explanation.leaders[k - 1].tolist()) > 1:
        return tie_and_rules("answer.tie", explanation, names, k)
    if k == 1:
        return t("answer.nearest_only", things=things)
    if w == 0:
        return t("answer.majority", votes=int(votes[winner]), k=k, things=things)
    if explanation.distances[0] == 0:
        return t("answer.exact_match")
    return t("answer.weighted", share=votes[winner] / sum(votes), k=k, things=things)


def vote_bars(board: Board, explanation: Explanation, names: Sequence[str]) -> Node:
    """Counts, or vote shares under weights. With many classes, only those with the most votes."""
    tallies = at_stops(board, explanation.tallies)
    shares = tallies / tallies.sum(axis=1, keepdims=True)
    many = len(names) > MOST_BARS
    if many:
        order = np.argsort(-tallies, axis=1, kind="stable")[:, :MOST_BARS]
    else:
        order = np.tile(in_order(names), (len(tallies), 1))
    bars = []
    for labels, share, votes in zip(
        order.T.tolist(),
        np.take_along_axis(shares, order, axis=1).T.tolist(),
        np.take_along_axis(tallies, order, axis=1).T.tolist(),
        strict=True,
    ):
        texts = (f"{s:.0%}" for s in share) if board.w else (f"{count:.0f}" for count in votes)
        hidden = many and by_k(None if count else "visibility:hidden" for count in votes)
        marker = h("span", **{"class": by_k(f"mark class-{label}" for label in labels)})
        fill = {"class": by_k(f"bar class-{label}" for label in labels)}
        bars += [
            h("span", marker, by_k(names[label] for label in labels), style=hidden),
            h("div", style=by_k(f"width:{s:.0%}" for s in share), **fill),
            h("span", by_k(texts), style=hidden),
        ]
    return h("div.bars", bars, role="group", aria_label=t("answer.votes"), data_testid="tally")


def last_place_note(board: Board, explanation: Explanation) -> Node:
    tied = explanation.last_place_tied
    notes = (t("answer.last_place_tied", k=k) if tied[k - 1] else "" for k in board.ks)
    return h("p.note", by_k(notes), hidden=by_k(not tied[k - 1] for k in board.ks))


def named(label: int, names: Sequence[str]) -> Node:
    return [mark(label), names[label]]
