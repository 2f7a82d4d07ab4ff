"""Regression in one dimension, over points that can be dragged."""

from functools import partial

import numpy as np

from knn_core.arrays import Floats
from knn_core.datasets.regression import Points, generated_points, point_table, trend
from knn_core.every_k import predict_values
from knn_core.experiments.trial import Trial, new_row_trial
from knn_core.explanation import Explanation
from knn_core.model.baselines import mean_miss
from knn_core.model.training_set import TrainingSet, train_on
from knn_core.search import find_neighbors
from knn_core.validation import cross_validate_values
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.link import as_text, within
from knn_lab.board.nodes import Node, by_k, first_k, note, row
from knn_lab.board.still import still
from knn_lab.ui import controls
from knn_lab.ui.plots import axis, boxes, handle, key, legend, line, plot, points, rays, rule
from knn_lab.ui.sliders import at_stops, knn_sliders
from knn_lab.ui.views.code import code_is_open, show_code
from knn_lab.ui.views.neighbor_table import neighbor_table
from knn_lab.ui.views.values import typical_miss, value_answer
from knn_lab.work.cache import cached

SIDE = 10
GRID = np.linspace(0, SIDE, 401)
MOST_POINTS = 60
LEAVE_ONE_OUT = """
misses = []
for row in range(len(y) - 1):
    others = ~test & (np.arange(len(y)) != row)
    misses.append(by_textbook(X[others], y[others], X[[row]]) - y[row])
print(f"Root mean square error: {np.sqrt(np.mean(np.square(misses))):,.3f}")
"""


def fitted_curve(board: Board) -> None:
    known, x = edit_points(board)
    rows = len(known) - 1  # one is left out for the error
    max_k, w, p = knn_sliders(board, rows, k=3, one_k_first=True)
    data = point_table(known)
    train = train_on(data)
    near = train.explain(np.array([x]), max_k, w, p)
    misses = cross_validate_values(
        data.features, data.target, n_folds=len(data), seed=0, scaling="none", max_k=max_k, w=w, p=p
    ).rmse

    inside = train.rows.min() <= x <= train.rows.max()
    picture = curve_plot(board, train, x, near)
    board.parts["points"] = lambda: still(picture[0], 0, 1, spoilers=False)
    board.picture(board.part("fit", picture), note(t("regression.data_curve")))
    board.results(
        value_answer(board, near, not inside and note(t("regression.beyond"))),
        typical_miss(board, t("regression.left_out"), misses, mean_miss(data.target, data.target)),
    )
    if board.tab("neighbors", t("steps.neighbors")):
        board.more(neighbor_table(board, near, ["x", "y"], lambda i: [*map(number, known[i])]))
    if code_is_open(board):
        show_code(board, with_query(known, x), near.winners[None], LEAVE_ONE_OUT)


@cached
def with_query(known: Points, x: float) -> Trial:
    return new_row_trial(point_table(known), (x,))


def edit_points(board: Board) -> tuple[Points, float]:
    if board.events("reset"):
        board.link.set(points=None, x=None)
    fields = controls.side_by_side(board)
    seed = 0 if "points" in board.link.values else controls.seed_field(board, fields)
    allowed = partial(t, "regression.allowed_points", most=MOST_POINTS, side=SIDE)
    known = list(board.link.parse("points", read_points, generated_points(seed), allowed))
    for event in board.events("fit"):
        name = event["id"]
        if event["kind"] == "move" and name == "query":
            board.link.set(x=event["x"])
        elif event["kind"] == "move" and int(name) < len(known):
            known[int(name)] = (event["x"], event["y"])
            board.link.set(points="_".join(f"{as_text(x)}-{as_text(y)}" for x, y in known))
    x = controls.number_field(board, "x", t("regression.x"), 4.47, (0, SIDE), fields)
    undo_and_reset = row(controls.undo_button(), controls.button(t("common.reset"), "reset"))
    board.controls(undo_and_reset, note(t("regression.how")))
    return tuple(known), x


def read_points(text: str) -> Points:
    """As in "2-3.1_2.4-2.5"."""
    within(text.count("_") + 1, 2, MOST_POINTS)
    pairs = (pair.split("-") for pair in text.split("_"))
    return tuple((within(float(x), 0, SIDE), within(float(y), 0, SIDE)) for x, y in pairs)


def curve_plot(board: Board, train: TrainingSet, x: float, near: Explanation) -> Node:
    xs, ys = train.rows[:, 0], train.target
    neighbors = find_neighbors(train.rows, GRID[:, None], board.ks[-1], board.p)
    curves: Floats = at_stops(board, predict_values(neighbors, ys, board.w).T)
    height = by_k(at_stops(board, near.winners))
    near_x, near_y = first_k(xs[near.rows]), first_k(near.labels)
    query = handle("query", x, 0.45, t("regression.x"), "?", True)
    handles = [
        handle(str(i), *point, t("regression.point", x=number(point[0]), y=number(point[1])))
        for i, point in enumerate(zip(xs.tolist(), ys.tolist(), strict=True))
    ]
    picture = plot(
        "fit",
        t("regression.picture", count=len(xs)),
        axis("x", 0, SIDE, step=0.05),
        axis("y", 0, SIDE, step=0.05),
        boxes([0, xs.max()], [xs.min(), SIDE], [0, 0], [SIDE, SIDE], fill=0.13, color="muted"),
        line(GRID, trend(GRID), color="muted", dashed=True, width=1.5),
        line(GRID, by_k(curves.astype(np.float32)), color="accent", width=3, spoiler=True),
        rays([x, height], near_x, near_y, color=0, spoiler=True),
        rule(x=x, dashed=True, width=1),
        points(xs, ys, size=6),
        points(near_x, near_y, color=0, size=7, style="outlined", spoiler=True),
        points([x], [height], color="accent", size=8, style="outlined", spoiler=True),
        handles=[query, *handles],
        follows="query",
    )
    keys = {
        "fit": key("line", "accent"),
        "trend": key("dashed", "muted"),
        "edge": key("box", "muted"),
    }
    return picture, legend((sample, t(f"regression.key_{name}")) for name, sample in keys.items())
