"""All three features at once, drawn by Plotly."""

import numpy as np
import orjson
import plotly
import plotly.graph_objects as go

from knn_core.arrays import Floats, Ints
from knn_core.model.holdout import Holdout
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, widget
from knn_lab.lessons.dating.names import column_names, rating_names
from knn_lab.ui.plots import CLASS_COLORS
from knn_lab.ui.views.class_order import in_order

SYMBOLS_3D = ("diamond", "square", "circle")  # Plotly's 3D markers have no triangle


def view_3d(holdout: Holdout, person: Floats, neighbors: Ints) -> Node:
    train, figure = holdout.train, go.Figure()

    def add(rows: Floats, name: str, mode: str = "markers", **look: object) -> None:
        x, y, z = rows.T
        figure.add_scatter3d(x=x, y=y, z=z, name=name, mode=mode, **look)

    for label in in_order(names := rating_names()):
        marker = {"size": 2.5, "color": CLASS_COLORS[label], "symbol": SYMBOLS_3D[label]}
        add(train.rows[train.target == label], names[label], marker=marker)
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
        scene=scene | {"aspectmode": "cube", "camera": {"eye": {"x": 0.5, "y": -1.4, "z": 1.6}}},
        uirevision="kept",  # the camera stays where the user turned it
        template="none",
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
        legend={"orientation": "h", "itemsizing": "constant"},
    )
    script = f"plotly/{plotly.__version__}/plotly.min.js"
    return widget("plotly-figure", "3d", orjson.loads(figure.to_json()) | {"script": script})
