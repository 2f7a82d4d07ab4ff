"""One method, 200 splits: how much of a single error rate is luck."""

import numpy as np

from knn_core.arrays import Ints
from knn_core.experiments.choosing_k import (
    Searches,
    peeking_and_honest,
    repeated_splits,
    search_each_split,
    wrong_in_each_split,
)
from knn_core.experiments.trial import split_trial
from knn_core.model.holdout import Holdout, hold_out
from knn_core.splits import Split
from knn_core.stages import stage
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, card, h
from knn_lab.lessons.choosing_k.sealing import usual_test_size
from knn_lab.lessons.choosing_k.study import Study
from knn_lab.ui.export.charts import SPLITS, chart
from knn_lab.ui.export.script import Settings
from knn_lab.ui.plots import axis, boxes, plot, rule
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.sliders import knn_sliders
from knn_lab.ui.views.code import code_is_open, show_script
from knn_lab.ui.views.errors import error_rate
from knn_lab.work.cache import cached, holds

REPEATS = 200
SEARCH_SHARE = 0.7  # of the progress bar; the rest is voting
ALL_SPLITS = """
counts = []
for tested in np.loadtxt(data_file("splits.csv"), int, delimiter=",", ndmin=2):
    test = np.isin(np.arange(len(y)), tested)
    counts.append((by_textbook(X[~test], y[~test], X[test]) != y[test]).sum())
low, high = np.percentile(counts, [2.5, 97.5], method="nearest") / test.sum()
print(f"Mean of all splits: {np.mean(counts) / test.sum():.1%}")
print(f"Middle 95% of splits: {low:.1%}–{high:.1%}")
"""


def luck(board: Board, study: Study, about: Node) -> None:
    max_k, w, p = knn_sliders(board, rows=len(first_split(study).train))
    wrong = wrong_in_all_splits(board, study, max_k, w, p)
    if wrong is None:
        return
    n_test = len(first_split(study).test)
    peeking, honest = (count / n_test for count in peeking_and_honest(wrong))
    lows, highs = np.percentile(wrong / n_test, [2.5, 97.5], axis=0, method="nearest")
    spreads = by_k(
        t("choosing_k.luck_range", mean=mean, low=low, high=high)
        for mean, low, high in zip(wrong.mean(axis=0) / n_test, lows, highs, strict=True)
    )
    board.facts["peeking"] = peeking_fact(peeking, honest)

    board.picture(histogram(wrong, n_test), about)
    board.results(
        error_rate(board, t("choosing_k.one_split"), wrong[0], n_test),
        card(
            h("h2", t("choosing_k.all_splits", count=REPEATS)),
            h("p", spreads, data_testid="all-splits"),
            spoiler=True,
        ),
        card(h("h2", t("choosing_k.peeking")), h("p", board.facts["peeking"].text), spoiler=True),
    )
    if code_is_open(board):
        board.follows_k = True
        holdout, settings = first_holdout(study), Settings(board.k, w, p)
        predicted = predict_test_rows(holdout, max_k, w, p)[:, board.k - 1]
        trial, files = split_trial(holdout), (("splits.csv", splits_csv(study)),)
        show_script(board, trial, settings, predicted, ALL_SPLITS, files, chart=chart(SPLITS))


@cached
def splits_of(study: Study, repeats: int = REPEATS) -> Split:
    """Splits of the open rows. Each tests as many as a split of the whole table would."""
    n_test = usual_test_size(len(study.open) + len(study.sealed))
    return repeated_splits(study.open, n_test, repeats, study.seed)


def first_split(study: Study) -> Split:
    return Split(*(side[0] for side in splits_of(study, 1)))


@cached
def splits_csv(study: Study) -> str:
    """A line for each split: the rows of data.csv that it tests, counted from 0."""
    return "".join(",".join(map(str, test)) + "\n" for test in splits_of(study).test)


@cached
def first_holdout(study: Study) -> Holdout:
    return hold_out(study.open, first_split(study), study.scaling)


@cached
def searches_of(study: Study, max_k: int, p: float) -> Searches:
    """Kept for the next w."""
    return search_each_split(study.open, splits_of(study), study.scaling, max_k, p)


def wrong_in_all_splits(board: Board, study: Study, max_k: int, w: float, p: float) -> Ints | None:
    return board.later(wrong_counts, study, max_k, w, p, mostly_python=True)


def wrong_counts(study: Study, max_k: int, w: float, p: float) -> Ints:
    searching = 0 if holds(searches_of, study, max_k, p) else SEARCH_SHARE
    with stage(0, searching / 10):
        splits = splits_of(study)
    with stage(searching / 10, searching):
        searches = searches_of(study, max_k, p)
    with stage(searching, 1):
        return wrong_in_each_split(study.open, splits, searches, w)


def peeking_fact(peeking: float, honest: float) -> Fact:
    options = {name: t(f"choosing_k.peeking_{name}") for name in ("flatters", "fair")}
    text = t("choosing_k.peeking_result", peeking=peeking, honest=honest)
    return Fact("flatters" if peeking < honest else "fair", text, options)


def histogram(wrong: Ints, n_test: int) -> Node:
    counts = np.array([np.bincount(at_k, minlength=wrong.max() + 1) for at_k in wrong.T])
    rates = np.arange(wrong.max() + 1) / n_test
    half = 0.45 / n_test
    return plot(
        "luck",
        t("choosing_k.picture_luck", count=REPEATS),
        axis(t("errors.test"), -2 * half, rates[-1] + 2 * half, percent=True),
        axis(t("choosing_k.splits"), 0, 1.1 * counts.max(), whole=True),
        boxes(rates - half, rates + half, 0 * rates, by_k(counts), color="accent"),
        rule(x=by_k(wrong[0] / n_test), text=t("choosing_k.one_split"), dashed=True),
    )
