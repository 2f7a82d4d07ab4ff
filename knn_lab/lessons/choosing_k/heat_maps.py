"""Cross-validation error over k and p, and over k and the weights. A cell sets the sliders."""

import math
from collections.abc import Sequence

import numpy as np

from knn_core.arrays import Ints
from knn_core.scores import wilson_interval
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.link import as_text
from knn_lab.board.nodes import Node, by_k, card, h
from knn_lab.lessons.choosing_k import validating
from knn_lab.lessons.choosing_k.study import Study
from knn_lab.ui.sliders import p_text
from knn_lab.ui.views.errors import rate_text

KS = (1, 3, 5, 7, 9, 13, 17, 25, 35, 50)
PS = (1.0, 1.5, 2.0, 3.0, 5.0, math.inf)
WS = (0.0, 0.5, 1.0, 2.0, 4.0)


def heat_maps(board: Board, study: Study, about: Node) -> None:
    n_folds, max_k, w, p = validating.choose_settings(board, study)
    ks = tuple(k for k in KS if k <= max_k)
    by_p = board.later(wrong_counts, study, n_folds, ks, tuple((w, each) for each in PS))
    by_w = board.later(wrong_counts, study, n_folds, ks, tuple((each, p) for each in WS))
    if by_p is None or by_w is None:
        return
    total = len(study.open)
    rows = {(w, each): wrong for each, wrong in zip(PS, by_p, strict=True)}
    rows |= {(each, p): wrong for each, wrong in zip(WS, by_w, strict=True)}
    ranking = sorted(
        (int(count), k, *settings)
        for settings, wrong in rows.items()
        for k, count in zip(ks, wrong, strict=True)
    )
    extremes = ranking[0][0], ranking[-1][0]
    errors = validating.validate(study, n_folds, max_k, w, p)

    board.picture(
        h("h2", t("choosing_k.over_p", w=as_text(w))),
        heat_map(board, "p", PS, ks, by_p, total, *extremes),
        h("h2", t("choosing_k.over_w", p=p_text(p))),
        heat_map(board, "w", WS, ks, by_w, total, *extremes),
        about,
    )
    curve = validating.validation_curve(board, errors)
    board.results(validating.validation_error(board, errors, curve), podium(ranking[:2], total))
    validating.validation_code(board, study, n_folds)


def wrong_counts(
    study: Study, n_folds: int, ks: tuple[int, ...], settings: tuple[tuple[float, float], ...]
) -> Ints:
    """(pairs of w and p, ks)."""
    each = (validating.validate(study, n_folds, ks[-1], w, p) for w, p in settings)
    return np.array([errors.wrong.sum(axis=0)[np.array(ks) - 1] for errors in each])


def heat_map(
    board: Board,
    setting: str,
    values: Sequence[float],
    ks: Sequence[int],
    wrong: Ints,
    total: int,
    best: int,
    worst: int,
) -> Node:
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


def podium(cells: list[tuple[int, int, float, float]], total: int) -> Node:
    """The two best cells as (wrong, k, w, p), and whether the data can tell them apart."""
    lines = [
        h(
            "p",
            t(f"choosing_k.{title}", k=k, w=as_text(w), p=p_text(p), rate=rate_text(count, total)),
            data_testid=title,
        )
        for title, (count, k, w, p) in zip(("winner", "runner_up"), cells, strict=True)
    ]
    apart = cells[1][0] / total > wilson_interval(np.array(cells[0][0]), total)[1]
    verdict = t("choosing_k.apart" if apart else "choosing_k.not_apart")
    return card(lines, h("p", h("strong", verdict)), spoiler=True)
