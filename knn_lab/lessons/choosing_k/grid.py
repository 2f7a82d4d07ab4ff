"""Cross-validation error over k and p, and over k and the weights. A cell sets the sliders."""

import math
from collections.abc import Sequence

import numpy as np

from knn_core.arrays import Ints
from knn_core.folds import largest_k
from knn_core.scores import wilson_interval
from knn_lab.board import Board
from knn_lab.i18n import t
from knn_lab.lessons.choosing_k import validating
from knn_lab.lessons.choosing_k.study import Study
from knn_lab.link import as_text
from knn_lab.nodes import Node, by_k, card, h
from knn_lab.sliders import knn_sliders, p_text
from knn_lab.views.errors import error_curve, rate_text

KS = (1, 3, 5, 7, 9, 13, 17, 25, 35, 50)
PS = (1.0, 1.5, 2.0, 3.0, 5.0, math.inf)
WS = (0.0, 0.5, 1.0, 2.0, 4.0)


def heat_maps(board: Board, study: Study, about: Node) -> None:
    n_folds = validating.choose_folds(board, study)
    max_k, w, p = knn_sliders(board, largest_k(len(study.open), n_folds))
    by_p = board.later(wrong_counts, study, n_folds, max_k, tuple((w, each) for each in PS))
    by_w = board.later(wrong_counts, study, n_folds, max_k, tuple((each, p) for each in WS))
    if by_p is None or by_w is None:
        return
    total, ks = len(study.open), [k for k in KS if k <= max_k]
    by_p, by_w = (wrong[:, np.array(ks) - 1] for wrong in (by_p, by_w))
    worst = max(by_p.max(), by_w.max())
    errors = validating.validate(study, n_folds, max_k, w, p)

    board.picture(
        h("h2", t("choosing_k.over_p", w=as_text(w))),
        heat_map(board, "p", PS, ks, by_p, total, worst),
        h("h2", t("choosing_k.over_w", p=p_text(p))),
        heat_map(board, "w", WS, ks, by_w, total, worst),
        about,
    )
    curve = error_curve(board, errors.wrong.sum(axis=0), total)
    board.results(validating.validation_error(board, errors, curve), podium(by_p, ks, total))
    validating.validation_code(board, study, n_folds)


def wrong_counts(
    study: Study, n_folds: int, max_k: int, settings: tuple[tuple[float, float], ...]
) -> Ints:
    """(pairs of w and p, k)."""
    return np.array(
        [validating.validate(study, n_folds, max_k, w, p).wrong.sum(axis=0) for w, p in settings]
    )


def heat_map(
    board: Board,
    setting: str,
    values: Sequence[float],
    ks: list[int],
    wrong: Ints,
    total: int,
    worst: int,
) -> Node:
    best = wrong.min()

    def cell(value: float, k: int, count: int) -> Node:
        in_effect = value == {"p": board.p, "w": board.w}[setting]
        described = f"k = {k}, {setting} = {p_text(value)}: {rate_text(count, total)}"
        choose = h(
            "button",
            h("strong" if count == best else "span", f"{100 * count / total:.1f}"),
            click={"set": {"k": str(k), setting: as_text(value)}},
            aria_pressed=in_effect and by_k(str(stop == k).lower() for stop in board.ks),
            title=described,
            data_testid=f"cell-{setting}-{as_text(value)}-{k}",
        )
        heat = math.sqrt((count - best) / max(worst - best, 1))
        return h("td", choose, style=f"--heat:{heat:.2f}")

    rows = [
        h(
            "tr",
            h("th", f"{setting} = {p_text(value)}", scope="row"),
            [cell(value, k, count) for k, count in zip(ks, counts, strict=True)],
        )
        for value, counts in zip(values, wrong.tolist(), strict=True)
    ]
    head = h("thead", h("tr", h("th", "k"), [h("th", k, scope="col") for k in ks]))
    return h("div.scrolls", h("table.matrix.heat", head, h("tbody", rows)), spoiler=True)


def podium(wrong: Ints, ks: list[int], total: int) -> Node:
    """The two best cells over k and p, and whether the data can tell them apart."""
    places = np.argsort(wrong, axis=None, kind="stable")[:2]
    counts = wrong.ravel()[places]
    lines = [
        h(
            "p",
            t(f"choosing_k.{title}", k=ks[column], p=p_text(PS[row]), rate=rate_text(count, total)),
        )
        for title, row, column, count in zip(
            ("winner", "runner_up"), *np.unravel_index(places, wrong.shape), counts, strict=True
        )
    ]
    apart = counts[1] / total > wilson_interval(counts, total)[1][0]
    verdict = t("choosing_k.apart" if apart else "choosing_k.not_apart")
    return card(lines, h("p", h("strong", verdict)), spoiler=True)
