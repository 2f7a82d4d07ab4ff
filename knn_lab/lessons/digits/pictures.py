"""The pad and the small pictures. widgets/digit-pad.js and digit-picture.js draw them."""

from itertools import groupby, islice
from typing import Any

import numpy as np

from knn_core.arrays import Bools, Bytes, Ints
from knn_core.digits.directions import STRONGEST
from knn_core.digits.drawing import Drawing
from knn_core.digits.training import CLASSES, DigitData
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, h, widget

NAMES = [str(digit) for digit in range(CLASSES)]
EXAMPLE_STEP = 101  # a prime, so that the examples come from all over the test set
EXAMPLES_AHEAD = 10  # so that the button need not wait for a reply


def pad(board: Board, data: DigitData, drawn: Drawing | None, read: Drawing | None) -> Node:
    """`read` is the drawing after any disturbance."""
    props = {
        "ink": read and bits(read.raw),
        "before": bits(drawn.raw) if drawn and drawn is not read else None,
        "words": {key: t(f"digits.pad_{key}") for key in ("label", "hint", "clear", "example")}
        | {"undo": t("common.undo")},
        "examples": next_examples(data.test.labels, board.own.get("last_example")),
    }
    return widget("digit-pad", "pad", props)


def next_examples(labels: Ints, last: str | None) -> list[str]:
    """Test rows to follow the last one shown, each a different digit from the one before."""
    start = int(last) if last else EXAMPLE_STEP
    rows = ((start + EXAMPLE_STEP * step) % len(labels) for step in range(len(labels)))
    changes = (str(next(alike)) for _, alike in groupby(rows, lambda row: labels[row]))
    return [*islice(changes, EXAMPLES_AHEAD)]


def picture(features: Bytes | Bools | None, label: str, **more: object) -> Node:
    """A bitmap, or (directions, rows, columns) as a star in each cell. None is left blank."""
    return widget("digit-picture", "picture", {"label": label, "shown": layer(features)} | more)


def layer(features: Bytes | Bools | None) -> dict[str, object] | None:
    if features is None:
        return None
    if features.ndim == 2:
        return bits(features)
    _, rows, columns = features.shape
    return {"rows": rows, "columns": columns, "stars": features.ravel(), "strongest": STRONGEST}


def bits(bitmap: Bytes | Bools) -> dict[str, object]:
    return {"side": len(bitmap), "bits": np.packbits(bitmap)}


def tile(bitmap: Bools, label: int, *caption: Node, tag: str = "div", **attributes: Any) -> Node:
    """A digit's picture over its caption."""
    drawn = picture(bitmap, t("digits.a_digit", digit=label))
    return h(f"{tag}.tile", drawn, *caption, **attributes)


def example_tile(bitmap: Bools, label: int, row: int) -> Node:
    """A test digit that a click loads onto the pad."""
    click = {"event": {"name": "load-example", "row": row}, "scrollTo": ".digit-pad"}
    return tile(bitmap, label, t("digits.load"), tag="button", click=click, data_testid="load")
