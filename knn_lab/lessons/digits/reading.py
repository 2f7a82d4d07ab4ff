"""What the reader made of the drawing: the answer, each view, and the neighbours."""

import numpy as np

from knn_core.arrays import Bytes, Ints
from knn_core.digits import DigitReader
from knn_core.digits.reader import Example, Reading
from knn_core.digits.views import VIEWS, View
from knn_core.distance import column_shares
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, by_k, first_k, h, note
from knn_lab.lessons.digits.pictures import NAMES, layer, picture, tile
from knn_lab.ui.plots import key, legend
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.answer import answer, named, verdict
from knn_lab.ui.views.errors import rate_text

SOURCE_SIGNS = {"real": "", "generated": "✳", "own": "✎"}


def digit_answer(board: Board, reader: DigitReader, reading: Reading | None) -> Node:
    if reading is None:
        return verdict(h("span", data_testid="prediction"), t("digits.blank"))
    far = reading.far and h("p.notice", t("digits.far"), role="status", data_testid="far")
    near = reading.votes[reader.view]
    return answer(board, near, NAMES, t("digits.things"), far, tie_break=reader.tie_break)


def view_cards(
    board: Board, reader: DigitReader, reading: Reading | None, wrong: dict[View, Ints] | None
) -> Node:
    """Each view's picture, answer and test error. While `wrong` is None, the last errors stay."""

    def card(view: View) -> Node:
        name, total = t(f"digits.view_{view}"), len(reader.data.test)
        chosen = view == reader.view
        said = reading and by_k(at_stops(board, reader.winners(reading.votes[view])).tolist())
        rates = wrong and by_k(rate_text(n, total) for n in at_stops(board, wrong[view]).tolist())
        error = h(
            "span", rates, held=wrong is None, spoiler=True, data_testid=chosen and "error-rate"
        )
        return h(
            "button.view",
            seen_picture(reading, view, t("digits.sees", view=name)),
            h("strong", name),
            h("span.said", said, spoiler=True, data_testid=f"answer-{view}"),
            h("span.note.how", t(f"digits.how_{view}")),
            h("span.rate", h("span.note", t("errors.test")), error, data_testid=f"error-{view}"),
            click={"set": {"view": view}},
            aria_pressed=str(chosen).lower(),
            data_testid=f"view-{view}",
        )

    return h("div.views", [*map(card, VIEWS)], role="group", aria_label=t("digits.view"))


def seen_picture(reading: Reading | None, view: View, label: str) -> Node:
    if reading is None:
        return picture(None, label)
    behind = reading.seen["cleaned"] if view == "directions" else None
    return picture(reading.seen[view], label, behind=layer(behind))


def neighbors(board: Board, reader: DigitReader, reading: Reading | None) -> Node:
    if reading is None:
        return strip(t("digits.samples"), "", samples(reader))
    near = reading.votes[reader.view]
    rows, labels, distances = (
        values[: board.ks[-1]].tolist() for values in (near.rows, near.labels, near.distances)
    )
    examples = [reader.example(row) for row in rows]
    chosen = board.link.whole("neighbor", 1, 1, len(near.rows)) - 1
    if chosen >= board.k:  # it is no longer a neighbour
        chosen = 0
        board.link.set(neighbor=None)
    board.follows_k |= chosen > 0
    tiles = first_k(
        tile(
            example.bitmap,
            label,
            caption(example, label),
            h("span.note", number(distance)),
            tag="button",
            click={"set": {"neighbor": str(place + 1)}},
            aria_pressed=str(place == chosen).lower(),
            data_testid="neighbor",
        )
        for place, (example, label, distance) in enumerate(
            zip(examples, labels, distances, strict=True)
        )
    )
    compared = difference(reading.seen[reader.view], examples[chosen].features, chosen, reader.p)
    return strip(t("digits.neighbors"), t("digits.signs"), tiles, compared)


def strip(title: str, signs: str, tiles: Node, *beside: Node) -> Node:
    heading = h("div.row", h("h2", title), note(signs))
    listed = h("div.tiles", tiles, tabindex=0, role="group", aria_label=title)
    return h("div.neighbors", h("div.stack", heading, listed), *beside, spoiler=True)


def caption(example: Example, label: int) -> Node:
    return h("span", named(label, NAMES), SOURCE_SIGNS[example.source], data_source=example.source)


def samples(reader: DigitReader) -> Node:
    """One training digit of each class, to look at while the pad is blank."""
    labels, rows = np.unique(
        reader.data.train.labels[: reader.data.sizes["raw"]], return_index=True
    )
    bitmaps = reader.data.train.bitmaps[rows]
    return [
        tile(one, n, h("span", named(n, NAMES))) for one, n in zip(bitmaps, labels, strict=True)
    ]


def difference(ours: Bytes, theirs: Bytes, place: int, p: float) -> Node:
    """The drawing over one neighbour. A cell of stars is shaded by its share of the distance."""
    keys = [(key("box", "accent"), t("digits.only_yours")), (key("box", 3), t("digits.only_its"))]
    heat = None
    if ours.ndim == 3:
        shares = column_shares(ours.ravel().astype(float), theirs.ravel().astype(float), p)
        heat = shares.reshape(len(ours), -1).sum(axis=0)
        keys.append((key("box", "alert"), t("digits.share")))
    title = t("digits.difference", place=place + 1)
    drawn = picture(ours, title, other=layer(theirs), heat=heat)
    return h("div.difference", drawn, h("h2", title), legend(keys), data_testid="difference")
