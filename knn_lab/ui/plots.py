"""Live plots, which widgets/plot.js draws on a canvas within a frame.

Any value may be `by_k(...)` or `first_k(...)`. A colour is a class's number, or "ink", "accent",
"muted" or "alert". Every layer takes `spoiler=True`, which hides it while a student guesses.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any

from knn_lab.board.nodes import Node, h, widget

Layer = dict[str, Any]
Axis = dict[str, Any]

# Okabe and Ito's colours for colour-blind readers, then four more that stand apart from them.
CLASS_COLORS = ["#d55e00", "#009e73", "#1f7fc4", "#e69f00", "#cc79a7", "#56b4e9"]
CLASS_COLORS += ["#999933", "#aa4499", "#8c6d4f", "#7b68d9"]
STROKE = {"color": "ink", "width": 2, "dashed": False, "alpha": 1}


def plot(
    key: str,
    label: Node,
    x: Axis,
    y: Axis,
    *layers: Layer | list[Layer] | None,
    aspect: float | None = None,
    handles: Sequence[dict[str, Any]] = (),
    follows: str | None = None,
    taps: bool = False,
    classes: str = "",
) -> Node:
    """`label` says in words what the picture shows, and `aspect` fixes width ÷ height.

    Input comes back as `board.events(key)`, each with a `kind`, `id`, `x` and `y`. A handle is
    moved, picked or removed. A press elsewhere moves the handle
    named by `follows`, or else is a tap.
    """
    props = {"label": label, "x": x, "y": y, "layers": layers, "aspect": aspect}
    listens = bool(handles or taps)
    inputs = {"name": key if listens else None, "handles": handles, "follows": follows}
    return widget("plot", key, props | inputs, classes)


def axis(title: str, low: float, high: float, **options: Any) -> Axis:
    """Options: log, percent, whole, named=[(value, text), ...], and for dragging: step, least."""
    step = 10.0 ** math.floor(math.log10((high - low or 1) / 100))
    return {"title": title, "low": low, "high": high, "step": step} | options


def handle(
    name: str, x: Any, y: Any, label: str, text: str = "", sideways: bool = False
) -> dict[str, Any]:
    """Something to drag. With `text` it is a filled disc; without, it lies over a drawn point."""
    return {"id": name, "x": x, "y": y, "label": label, "text": text, "sideways": sideways}


def regions(cells: Any, columns: int, ramp: bool = False) -> Layer:
    """Bytes that fill the plot, bottom row first: classes, or levels from 0 to 254 on a ramp."""
    return {"kind": "regions", "cells": cells, "columns": columns, "ramp": ramp, "spoiler": True}


def points(x: Any, y: Any, **look: Any) -> Layer:
    """Look: classes or levels or color, size, alpha, shown, texts, style (ring or outlined)."""
    defaults = {"color": "ink", "size": 4, "alpha": 1, "style": "plain"}
    return {"kind": "points", "x": x, "y": y} | defaults | look


def line(x: Any, y: Any, **look: Any) -> Layer:
    """Look, for this and the layers below: color, width, dashed, alpha."""
    return {"kind": "line", "x": x, "y": y} | STROKE | look


def rays(origin: Any, x: Any, y: Any, **look: Any) -> Layer:
    return {"kind": "rays", "origin": origin, "x": x, "y": y} | STROKE | look


def outline(centre: Any, size: Any, x: Any, y: Any, fill: float = 0, **look: Any) -> Layer:
    """The closed shape (x, y), enlarged `size` times around `centre`."""
    shape = {"centre": centre, "size": size, "x": x, "y": y, "fill": fill}
    return {"kind": "outline"} | shape | STROKE | look


def outlines(centres: Any, sizes: Any, x: Any, y: Any, **look: Any) -> Layer:
    """Many copies of one shape. These and `boxes` take `shown`, as points do."""
    return outline(centres, sizes, x, y, **look) | {"kind": "outlines"}


def rule(x: Any = None, y: Any = None, text: Node = "", **look: Any) -> Layer:
    return {"kind": "rule", "x": x, "y": y, "text": text} | STROKE | {"width": 1.5} | look


def boxes(left: Any, right: Any, bottom: Any, top: Any, fill: float = 0.6, **look: Any) -> Layer:
    """Rectangles, such as a histogram's bars. `color` may be one for each."""
    edges = {"left": left, "right": right, "bottom": bottom, "top": top, "fill": fill}
    return {"kind": "boxes"} | edges | STROKE | {"width": 0} | look


def band(x: Any, low: Any, high: Any, color: int | str = "accent", **look: Any) -> Layer:
    return {"kind": "band", "x": x, "low": low, "high": high, "color": color} | look


def mark(label: int) -> Node:
    """A class's marker, to stand in text."""
    return h(f"span.mark.class-{label}")


def key(shape: str, color: int | str = "ink") -> Node:
    """A sample for a legend: line, dashed, ring, box or tie."""
    return h(f"span.key.{shape}." + (color if isinstance(color, str) else f"class-{color}"))


def padded(values: Any, margin: float = 0.05) -> tuple[float, float]:
    """An axis's low and high, with a little room around the values."""
    low, high = float(values.min()), float(values.max())
    room = (high - low) * margin or 1
    return low - room, high + room


def legend(entries: Iterable[tuple[Node, Node]], hints: Iterable[tuple[Node, Node]] = ()) -> Node:
    """`hints` are keys to the answer, and are left out while a student guesses."""
    plain = [h("span", sample, text) for sample, text in entries]
    return h("div.legend", plain, [h("span", *hint, spoiler=True) for hint in hints])
