"""The map: a slice through the explained row, on two chosen columns."""

from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats
from knn_core.model.training_set import TrainingSet
from knn_core.tables.headings import told_apart
from knn_core.tables.highlights import map_cells
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, by_k, first_k, h, note
from knn_lab.lessons.your_data.query import Neighborhood, Query
from knn_lab.lessons.your_data.settings import Study
from knn_lab.lessons.your_data.work import ready
from knn_lab.ui.maps import Frames, Window, draw_frames, ramp_levels, window_around
from knn_lab.ui.plots import (
    Axis,
    Layer,
    axis,
    handle,
    key,
    legend,
    padded,
    plot,
    points,
    rays,
    regions,
    rule,
)
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.neighbor_map import absent_classes, class_legend, neighbor_layers
from knn_lab.work.cache import uncached
from knn_lab.work.workbench import workbench

MOST_IN_LEGEND = 12


def picture(
    board: Board,
    study: Study,
    query: Query,
    axes: list[int],
    around: Neighborhood,
    predicted: NDArray[Any],
) -> Node:
    problem = study.evaluation.problem
    titles = told_apart(query.model.encoder.axis_names(problem.features))
    if len(axes) == 1:
        return board.part("map", one_column(study, query, around, titles[0]))
    tested = query.model.encoder(problem.values[study.evaluation.test])[:, axes]
    columns = (axes[0], axes[1])
    window = window_around(np.vstack([around.train.rows[:, axes], tested]))
    window = replace(window, columns=columns).including(query.point)
    if problem.classes:
        rows, *neighbors = class_layers(board, window, query, around)
        layers = [rows, *mistakes(board, study, tested, predicted), *neighbors]
    else:
        layers = value_layers(window, query, around)
    is_category = query.model.encoder.is_category[axes]
    x, y = map(as_yes_or_no, window.axes(titles[axes[0]], titles[axes[1]]), is_category)
    here = query.point[axes].tolist()
    if is_category.any():  # there is nothing between 0 and 1 to drag to
        handles, layers = [], [*layers, points(here[:1], here[1:], size=13, style="ring")]
    else:
        handles = [handle("row", here[0], here[1], t("your_data.handle"), text="?")]
    caption = t("your_data.slice" if len(titles) > 2 else "your_data.whole_map")
    answers, frames = slice_regions(board, study, query, window)
    classes = study.evaluation.problem.classes
    absent = bool(classes) and absent_classes(board, frames, predicted, classes, len(titles) > 2)
    shape = window.true_shape(around.train)
    drawn = plot("map", caption, x, y, answers, layers, aspect=shape, handles=handles, taps=True)
    return [
        board.part("map", [drawn, legend_for(study, query.model.train)]),
        note(caption, " ", sample_note(query, around), absent),
    ]


def slice_regions(board: Board, study: Study, query: Query, window: Window) -> tuple[Layer, Frames]:
    through = query.point
    through[list(window.columns)] = 0  # so that dragging within the slice finds it in the cache
    train, cells = query.model.train, map_cells(len(query.model.train))
    settings = (tuple(board.ks), board.w, board.p, cells)
    frames = ready(board.later(draw_in_turn, train, window, tuple(through), *settings))
    return regions(by_k(frames.cells), cells, ramp=not train.n_classes), frames


def draw_in_turn(train: TrainingSet, *settings: Any) -> Frames:
    with workbench(train.scaled.nbytes):
        return uncached(draw_frames)(train, *settings)


def class_layers(board: Board, window: Window, query: Query, around: Neighborhood) -> list[Layer]:
    train = around.train
    rows = points(
        *train.rows[:, window.columns].T, classes=train.target, size=marker_size(train), alpha=0.75
    )
    return [rows, *neighbor_layers(board, train, window, query.point, around.near, size=5)]


def mistakes(board: Board, study: Study, tested: Floats, predicted: NDArray[Any]) -> list[Layer]:
    truth = study.evaluation.truth
    wrong = {"shown": by_k(at_stops(board, (predicted != truth[:, None]).T)), "spoiler": True}
    size, alpha = (4.5, 1) if len(truth) < 150 else (2.6, 0.55)
    return [
        points(*tested.T, classes=truth, size=size, **wrong),
        points(*tested.T, color="alert", size=2 * size, style="ring", alpha=alpha, **wrong),
    ]


def value_layers(window: Window, query: Query, around: Neighborhood) -> list[Layer]:
    x, y = around.train.rows[:, window.columns].T
    levels = ramp_levels(around.train.target, query.model.train.target)
    size = marker_size(around.train)
    near_x, near_y, near_levels = (first_k(values[around.near.rows]) for values in (x, y, levels))
    return [
        points(x, y, color="muted", size=size + 0.9),  # a rim, or they vanish into the map
        points(x, y, levels=levels, size=size),
        rays(query.point[list(window.columns)], near_x, near_y, width=1.2, spoiler=True),
        points(near_x, near_y, levels=near_levels, size=6, style="outlined", spoiler=True),
    ]


def one_column(study: Study, query: Query, around: Neighborhood, title: str) -> Node:
    """With a single feature there is no map, so the target goes up the side."""
    problem = study.evaluation.problem
    xs, ys, near = around.train.rows[:, 0], around.train.target, around.near.rows
    y = axis(study.target_title, *padded(ys, margin=0.1))
    look: dict[str, Any] = {"classes": ys} if problem.classes else {"color": "accent"}
    if problem.classes:
        y["named"] = list(enumerate(told_apart(problem.classes, 8)))
    caption = t("your_data.one_column")
    drawing = plot(
        "map",
        caption,
        axis(title, *padded(np.append(xs, query.point))),
        y,
        points(xs, ys, size=marker_size(around.train), **look),
        points(first_k(xs[near]), first_k(ys[near]), size=9, style="ring", spoiler=True),
        rule(x=query.point[0], dashed=True),
        taps=True,
    )
    return [drawing, note(caption, " ", sample_note(query, around))]


def as_yes_or_no(scale: Axis, is_category: bool) -> Axis:
    ends = [(0, t("your_data.no")), (1, t("your_data.yes"))]
    return scale | {"named": ends} if is_category else scale


def marker_size(train: TrainingSet) -> float:
    return 5 if len(train) < 60 else 3.6 if len(train) < 400 else 2.6


def legend_for(study: Study, train: TrainingSet) -> Node:
    problem = study.evaluation.problem
    if not problem.classes:
        low, high = number(train.target.min()), number(train.target.max())
        return legend([(None, study.target_title), (f"{low} ", [h("span.key.ramp"), high])])
    names = told_apart(problem.classes, 24)[:MOST_IN_LEGEND]
    more = [(None, "…")] * (len(problem.classes) > MOST_IN_LEGEND)
    keys = [(key("ring", "alert"), t("your_data.key_wrong")), (key("dashed"), t("answer.ball"))]
    return class_legend(names, *more, *keys)


def sample_note(query: Query, around: Neighborhood) -> Node:
    shown, total = len(around.train), len(query.model.train)
    return t("your_data.sample", shown=shown, total=total) if shown < total else None
