"""A map with a ? to drag. The link holds its place as shares of the map's width and height."""

from collections.abc import Sequence

import numpy as np

from knn_core.arrays import Floats
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node
from knn_lab.ui.maps import Window
from knn_lab.ui.plots import Layer, handle, plot


def probe_place(board: Board, window: Window, start: tuple[float, float]) -> Floats:
    """Where the ? is, in the map's units."""
    low, high = np.array([window.x, window.y]).T
    for event in board.events("map"):
        if event["kind"] == "move":
            shares = (np.array([event["x"], event["y"]]) - low) / (high - low)
            x, y = shares.clip(0, 1).round(4).tolist()
            board.link.set(x=x, y=y)
    shares = np.array([board.link.number(key, start[i], 0, 1) for i, key in enumerate("xy")])
    return low + shares * (high - low)


def probe_map(
    label: Node,
    window: Window,
    titles: Sequence[str],
    place: Floats,
    layers: list[Layer],
    aspect: float | None,
) -> Node:
    probe = handle("probe", place[0], place[1], t("answer.probe"), text="?")
    x, y = window.axes(*titles)
    return plot("map", label, x, y, layers, aspect=aspect, handles=[probe], follows="probe")
