"""The dating lesson's pictures and tables."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from knn_core.arrays import Floats, Ints
from knn_core.datasets.dating import CLASSES, COLUMNS
from knn_core.experiments.holdout import Holdout
from knn_core.explanation import Explanation
from knn_lab.board import Board
from knn_lab.i18n import number, t
from knn_lab.nodes import Node, by_k, card, cells, h, note, table
from knn_lab.plots import CLASS_COLORS, handle, key, plot, points
from knn_lab.views.answer import named
from knn_lab.views.errors import at_stops, confusion_matrix
from knn_lab.views.neighbor_map import class_legend, class_regions, neighbor_layers, window_around
from knn_lab.views.neighbor_table import distance_shares, neighbor_table

SYMBOLS_3D = ("diamond", "square", "circle")  # Plotly's 3D markers have no triangle


def rating_names() -> list[str]:
    return [t(f"dating.{rating}") for rating in CLASSES]


def column_names() -> list[str]:
    return [t(f"dating.{column}") for column in COLUMNS]


def slice_map(
    board: Board,
    holdout: Holdout,
    columns: tuple[int, int],
    person: Floats,
    near: Explanation,
    predicted: Ints,
    flipped: Ints | None,
) -> Node:
    train, titles = holdout.train, column_names()
    window = window_around(holdout.data.features, columns).including(person)
    x, y = window.axes(*(titles[column] for column in columns))
    [fixed] = set(range(len(COLUMNS))) - set(columns)
    off_slice = np.abs(train.rows[:, fixed] - person[fixed]) / np.ptp(train.rows[:, fixed])
    solidity = np.interp(off_slice, (0.05, 0.3), (1, 0.35)).astype(np.float32)
    test_x, test_y = holdout.test_rows[:, columns].T
    wrong = by_k(at_stops(board, (predicted != holdout.test_target[:, None]).T))
    marked = {"shown": wrong, "spoiler": True}
    layers = [
        class_regions(board, train, window, person),
        points(
            *train.rows[:, columns].T.astype(np.float32),
            classes=train.target,
            size=2.8,
            alpha=solidity,
        ),
        points(test_x, test_y, classes=holdout.test_target, size=4.5, **marked),
        points(test_x, test_y, color="alert", size=9, style="ring", **marked),
        *neighbor_layers(board, train, window, person, near, size=4.5),
    ]
    keys = [(key("ring", "alert"), t("dating.key_wrong"))]
    if flipped is not None:
        shown = by_k(at_stops(board, flipped.T))
        layers.append(points(test_x, test_y, size=13, style="ring", shown=shown, spoiler=True))
        keys.append((key("ring"), t("dating.key_flipped")))
    you = handle("person", person[columns[0]], person[columns[1]], t("dating.person"), text="?")
    caption = t("dating.slice", column=titles[fixed], value=number(person[fixed]))
    return [
        plot(
            "map",
            caption,
            x | {"least": 0},
            y | {"least": 0},
            layers,
            aspect=window.true_shape(train),
            handles=[you],
            follows="person",
        ),
        class_legend(rating_names(), *keys),
        note(caption),
    ]


def why_this_verdict(board: Board, holdout: Holdout, person: Floats, near: Explanation) -> Node:
    train, names = holdout.train, rating_names()

    def neighbor(row: int) -> Sequence[Node]:
        return [named(train.target[row], names), *map(number, train.rows[row].tolist())]

    neighbors = neighbor_table(near, [t("dating.rating"), *column_names()], neighbor)
    shares = distance_shares(board, train, person, near, column_names())
    return h("div.cards", card(shares), h("div.card.wide", neighbors))


def mistakes(board: Board, holdout: Holdout, predicted: Ints) -> Node:
    matrix = confusion_matrix(board, predicted, holdout.test_target, rating_names())
    columns = {
        t("dating.rating"): holdout.test_target,
        t("dating.predicted"): predicted[:, board.k - 1],
    }
    listed = people_who_differ(board, holdout, t("dating.key_wrong"), columns)
    return h("div.cards", card(h("h2", t("errors.matrix")), matrix), listed)


def flips(board: Board, holdout: Holdout, right: Ints, mistaken: Ints) -> Node:
    columns = {
        t("dating.scaled_rightly"): right[:, board.k - 1],
        t("dating.scaled_wrongly"): mistaken[:, board.k - 1],
    }
    return people_who_differ(board, holdout, t("dating.key_flipped"), columns)


def people_who_differ(board: Board, holdout: Holdout, title: str, ratings: dict[str, Ints]) -> Node:
    """The test rows on which two lists of ratings disagree. Each can be put on the map."""
    board.follows_k = True
    names, (first, second) = rating_names(), ratings.values()
    rows = []
    for i in np.flatnonzero(first != second):
        values = holdout.test_rows[i].tolist()
        enter = {"set": dict(zip(COLUMNS, map(str, values), strict=True)), "scrollTo": ".top"}
        row_number = h("button.quiet", t("dating.row", row=holdout.split.test[i] + 1), click=enter)
        rows.append(
            cells(row_number, *map(number, values), named(first[i], names), named(second[i], names))
        )
    listed = table(title, [t("dating.enter"), *column_names(), *ratings], rows)
    return h("div.card.wide", h("h2", f"{title}: {len(rows)}"), listed, data_testid="people")


def view_3d(holdout: Holdout, person: Floats, neighbors: Ints) -> None:
    train, figure = holdout.train, go.Figure()

    def add(rows: Floats, name: str, mode: str = "markers", **look: object) -> None:
        x, y, z = rows.T
        figure.add_scatter3d(x=x, y=y, z=z, name=name, mode=mode, **look)

    for label, name in enumerate(rating_names()):
        marker = {"size": 3, "color": CLASS_COLORS[label], "symbol": SYMBOLS_3D[label]}
        add(train.rows[train.target == label], name, marker=marker)
    there_and_back = np.stack(np.broadcast_arrays(person, train.rows[neighbors]), axis=1)
    add(
        there_and_back.reshape(-1, 3),
        t("steps.neighbors"),
        "lines",
        line={"color": "gray", "width": 5},
    )
    add(person[None], t("dating.person"), marker={"size": 9, "color": "#e0245e"})
    scene = {
        f"{axis}axis": {"title": title} for axis, title in zip("xyz", column_names(), strict=True)
    }
    figure.update_layout(
        scene=scene | {"aspectmode": "cube"},
        uirevision="kept",  # the camera stays where the user turned it
        height=560,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        legend={"orientation": "h", "itemsizing": "constant"},
    )
    st.plotly_chart(figure, key="dating-3d", config={"displayModeBar": False})
