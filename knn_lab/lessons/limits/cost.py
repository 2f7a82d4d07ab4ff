"""No work in training means all the work in predicting."""

import numpy as np

from knn_core.arrays import Floats
from knn_core.experiments.measures import prediction_seconds
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, note
from knn_lab.lessons.limits.outcome import details, error_against, wrong
from knn_lab.lessons.limits.scene import generate, generated_scene
from knn_lab.ui import controls
from knn_lab.ui.plots import axis, line, plot, points, rule
from knn_lab.ui.sliders import knn_sliders
from knn_lab.ui.views.conclusion import conclusion

SIZES = (1_000, 2_500, *range(5_000, 50_001, 5_000))
TIMING = """
from timeit import repeat

train, labels, query = X[~test], y[~test], X[~test].mean(axis=0)
seconds = min(repeat(lambda: classify(train, labels, query, K, P), number=1, repeat=20))
print(f"One prediction, timed afresh on this computer: {1000 * seconds:.2f} ms")
"""


def prediction_cost(board: Board) -> None:
    label = t("limits.rows")
    rows = int(controls.slider(board, "stored", label, SIZES, 20_000, number, board.sliders))
    board.controls(note(t("limits.timing")))
    seed = controls.seed_field(board, controls.folded(board))
    fewest, holdout, most = (
        generate("spirals", size, 0.15, seed, 4) for size in (SIZES[0], rows, SIZES[-1])
    )
    _, _, p = knn_sliders(board, rows, one_k_first=True)
    board.parameters = {"algorithm": "'brute'"}
    seconds = board.later(prediction_seconds, most.train, SIZES, p)
    if seconds is None:
        return

    now = seconds[SIZES.index(rows)]
    ratios = {"more": number(rows / SIZES[0]), "longer": now / seconds[0]}
    wording = "limits.cost_conclusion" if rows > SIZES[0] else "limits.cost_fewest"
    sentence = t(wording, fewest=SIZES[0], **ratios)

    board.picture(time_against_rows(1000 * seconds, rows))
    board.results(
        conclusion(t("limits.ms", ms=1000 * now), sentence),
        error_against(board, holdout, wrong(board, fewest), t("limits.first_rows", rows=SIZES[0])),
    )
    details(board, generated_scene(holdout.data), holdout, ending=TIMING)


def time_against_rows(milliseconds: Floats, rows: int) -> Node:
    sizes = np.array(SIZES)
    return plot(
        "cost",
        t("limits.cost_picture"),
        axis(t("limits.rows"), 0, 1.03 * SIZES[-1]),
        axis(t("limits.cost_axis"), 0, 1.1 * milliseconds.max()),
        rule(x=rows, color="muted", dashed=True),
        line(sizes, milliseconds, color="accent", width=2.5),
        points(sizes, milliseconds, color="accent"),
        points([rows], milliseconds[sizes == rows], color="accent", size=8),
    )
