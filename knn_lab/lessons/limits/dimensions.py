"""Columns of noise drown the useful ones, and all distances come to look alike."""

from functools import partial

import numpy as np

from knn_core.experiments.measures import BIN_EDGES, SAMPLE, Spread, distance_spread
from knn_core.experiments.spoiling import with_noise_columns
from knn_core.model.holdout import Holdout
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k
from knn_lab.lessons.limits.outcome import compare, details, error_against, wrong
from knn_lab.lessons.limits.scene import Scene, dating_scene, show_map
from knn_lab.ui import controls
from knn_lab.ui.plots import axis, boxes, key, legend, line, plot
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.sliders import knn_sliders
from knn_lab.ui.views.conclusion import conclusion
from knn_lab.ui.views.errors import round_up
from knn_lab.work.cache import cached

COUNTS = [*range(10), *range(10, 20, 2), *range(20, 50, 5), 50, 60, 80, 100, 150, 200]
CLOSENESS = f"""
train, queries = prepare(X[~test], X[test])
distances = np.array([k_nearest(train, query, len(train), P)[1] for query in queries[:{SAMPLE}]])
closeness = (distances[:, K - 1] / distances[:, -1]).mean()
print(f"Neighbour k over the farthest: {{closeness:.0%}}")
"""

add_noise = cached(with_noise_columns)


def noisy_dating(board: Board, default: int) -> tuple[Scene, Holdout, Holdout]:
    """The data without the noise, then with it. Many columns may leave the board pending."""
    label = t("limits.columns")
    count = controls.slider(board, "columns", label, COUNTS, default, into=board.sliders)
    scene, clean, seed = dating_scene(board)
    noisy = add_noise(clean, int(count), seed)
    settings = knn_sliders(board, rows=len(noisy.train), one_k_first=True)
    board.later(predict_test_rows, noisy, *settings)
    return scene, clean, noisy


def noise_columns(board: Board) -> None:
    scene, clean, noisy = noisy_dating(board, default=10)
    if board.pending:
        return
    show_map(board, scene, noisy)
    total = len(noisy.data.columns)
    count = total - len(clean.data.columns)
    wording = "limits.noise_conclusion" if count else "limits.noise_none"
    sentence = partial(t, wording, count=count, total=total)
    compare(board, noisy, wrong(board, clean), t("limits.no_noise"), sentence)
    details(board, scene, noisy)


def closing_distances(board: Board) -> None:
    scene, clean, noisy = noisy_dating(board, default=50)
    before, after = (board.later(distance_spread, data, board.p) for data in (clean, noisy))
    if before is None or after is None or board.pending:
        return
    few, many = len(clean.data.columns), len(noisy.data.columns)
    olds, news = ([f"{s.closeness[k - 1]:.0%}" for k in board.ks] for s in (before, after))
    closeness = float(after.closeness[board.k - 1])
    board.facts["closeness"] = Fact(closeness, f"{closeness:.0%}")
    wording = "limits.distances_conclusion" if many > few else "limits.distances_few"
    headlines = map("{} → {}".format, olds, news) if many > few else news
    sentences = (
        t(wording, k=k, few=few, many=many, before=old, after=new)
        for k, old, new in zip(board.ks, olds, news, strict=True)
    )

    board.picture(histogram(before, after, few, many))
    board.results(
        board.part("comparison", conclusion(by_k(headlines), by_k(sentences))),
        error_against(board, noisy, wrong(board, clean), t("limits.no_noise")),
    )
    details(board, scene, noisy, (distance_spread,), CLOSENESS)


def histogram(before: Spread, after: Spread, few: int, many: int) -> Node:
    left, right = BIN_EDGES[:-1], BIN_EDGES[1:]
    top = min(1.0, round_up(max(0.25, after.shares.max(), before.shares.max())))
    steps = np.repeat(BIN_EDGES, 2)[1:-1], np.repeat(before.shares, 2)
    keys = {few: key("line"), many: key("box", "accent")}
    return [
        plot(
            "distances",
            t("limits.histogram", sample=SAMPLE),
            axis(t("limits.relative_distance"), 0, BIN_EDGES[-1]),
            axis(t("limits.share_of_distances"), 0, top, percent=True),
            boxes(left, right, 0 * left, after.shares, color="accent", spoiler=True),
            line(*steps),
        ),
        legend((sample, t("limits.dimensions", count=count)) for count, sample in keys.items()),
    ]
