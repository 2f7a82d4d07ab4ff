"""A drawing as numbers, for steps of the course."""

from dataclasses import replace
from functools import partial

import numpy as np

from knn_core.arrays import Bytes
from knn_core.digits import DigitReader
from knn_core.digits.reader import Reading
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, card, h, note
from knn_lab.lessons.digits.pictures import picture
from knn_lab.lessons.digits.reading import difference


def offer_parts(board: Board, reader: DigitReader, reading: Reading | None) -> None:
    pixels = reading.seen["raw"] if reading else np.zeros((32, 32), np.uint8)
    board.parts |= {
        "drawing": lambda: h("div.one-digit", picture(pixels, t("digits.view_raw"))),
        "bits": partial(as_bits, pixels),
        "unrolled": partial(unrolled, pixels),
        "compared": lambda: reading and compared(reader, reading),
        "ones": lambda: number(int(pixels.sum())),
    }


def marked(pixels: Bytes) -> Node:
    """Zeros and ones, with each run of ones in bold."""
    runs = np.split(pixels, np.flatnonzero(np.diff(pixels.astype(int))) + 1)
    return [h("b", "1" * len(run)) if run[0] else "0" * len(run) for run in runs]


def as_bits(pixels: Bytes) -> Node:
    return h(
        "div.bits",
        [h("div", marked(line)) for line in pixels],
        role="img",
        aria_label=t("digits.view_raw"),
    )


def unrolled(pixels: Bytes) -> Node:
    """One strip that never wraps: wrapped, the numbers would line up into ghosts of the digit."""
    side, size = len(pixels), pixels.size

    def spelt(line: int) -> Node:
        first, last = number(line * side + 1), number((line + 1) * side)
        where = t("learn.line_becomes", line=line + 1, first=first, last=last)
        return h("div", note(where), h("p.bits.line", marked(pixels[line])))

    edges = np.flatnonzero(np.diff(pixels.ravel().astype(int), prepend=0, append=0))
    runs = [
        h("b", style=f"left:{start / size:.2%};width:{(end - start) / size:.2%}")
        for start, end in edges.reshape(-1, 2).tolist()
    ]
    strip = h("div.strip", runs, role="img", aria_label=t("digits.unrolled"))
    ends = h("div.row.spread", note("1"), note(t("learn.ones_coloured")), note(number(size)))
    return [card(spelt(0), spelt(1), "⋮", spelt(side - 1)), card(strip, ends)]


def compared(reader: DigitReader, reading: Reading) -> Node:
    """The drawing over its nearest neighbour in raw pixels."""
    ours, nearest = reading.seen["raw"], reading.votes["raw"].rows[0]
    theirs = replace(reader, view="raw").example(nearest).features
    count = int((ours != theirs).sum())
    written = t("digits.differing", count=count, distance=number(count**0.5))
    return card(difference(ours, theirs, 0, 2), h("p", written))
