"""Which row and which two columns the map shows: chosen from lists, or by pointing at it."""

import numpy as np

from knn_core.search import find_neighbors
from knn_core.tables.headings import told_apart
from knn_core.tables.highlights import spread_rows, telling_axes
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.lessons.your_data.query import (
    MOST_POINTS,
    Query,
    read_query,
    row_field,
    showing_row,
    value_keys,
)
from knn_lab.lessons.your_data.settings import Study
from knn_lab.lessons.your_data.work import ready
from knn_lab.ui import controls


def choose_view(board: Board, study: Study) -> tuple[Query, list[int]]:
    """A drag on the map makes a new row, and a tap explains the row under it."""
    query = read_query(board, study)
    axes = choose_axes(board, study, query)
    for event in board.events("map"):
        spot = [event["x"], event["y"]][: len(axes)]
        if event["kind"] == "move":
            keys = np.array(value_keys(study))[query.model.encoder.sources[axes]].tolist()
            board.link.set(**dict(zip(keys, spot, strict=True)))
        elif event["kind"] == "tap":
            board.link.set(**showing_row(study, row_at(spot, study, query, axes)))
    if board.events("map"):
        study.view_controls.clear()
        query = read_query(board, study)
        axes = choose_axes(board, study, query)
    study.row_control(row_field(study, query))
    return query, axes


def choose_axes(board: Board, study: Study, query: Query) -> list[int]:
    """Two of the model's axes, or its only one."""
    encoder, keys = query.model.encoder, value_keys(study)
    names = encoder.axis_names(study.evaluation.problem.features)
    ids = [
        keys[source][1:] + ("" if np.isnan(category) else f".{category:.0f}")
        for source, category in zip(encoder.sources, encoder.categories, strict=True)
    ]
    if len(ids) == 1:
        return [0]
    options = dict(zip(ids, told_apart(names), strict=True))
    chosen = []
    for setting in ("across", "up"):
        if board.link.values.get(setting) not in options:
            ranked = ready(board.later(telling_axes, query.model))
            best = next(ids[place] for place in ranked if ids[place] in options)
            board.link.set(**{setting: best})
        picked = controls.select(
            board, setting, t(f"common.{setting}"), options, into=study.view_controls
        )
        chosen.append(ids.index(picked))
        del options[picked]
    return chosen


def row_at(spot: list[float], study: Study, query: Query, axes: list[int]) -> int:
    """The drawn row that looks nearest on the screen."""
    evaluation = study.evaluation
    drawn = evaluation.model.rows[spread_rows(len(evaluation.model.rows), MOST_POINTS)]
    rows = np.union1d(drawn, evaluation.test)
    places = query.model.encoder(evaluation.problem.values[rows])[:, axes]
    unit = np.where(np.ptp(places, axis=0) > 0, np.ptp(places, axis=0), 1)
    return int(rows[find_neighbors(places / unit, np.array([spot]) / unit, 1).rows[0, 0]])
