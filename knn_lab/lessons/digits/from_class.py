"""The class's handwriting as a data set: the drawings that the teacher has shown."""

import zipfile
from collections import Counter
from dataclasses import dataclass, replace
from io import BytesIO

import numpy as np

from knn_core import InputError
from knn_core.arrays import Ints
from knn_core.datasets.digit_files import format_bitmap
from knn_core.digits import DigitReader
from knn_core.digits.own_digits import as_digits
from knn_core.digits.search import as_rows
from knn_core.digits.training import DigitData, Digits
from knn_core.digits.views import View
from knn_core.experiments.writers import WriterErrors, writer_errors
from knn_core.vote import TieBreak
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, card, h, note
from knn_lab.class_file import store
from knn_lab.lessons.digits.state import unpack
from knn_lab.ui.plots import axis, line, plot, points
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.errors import rate_text, round_up
from knn_lab.work.cache import cached

SHOWN = """FROM drawings JOIN students ON students.id = student
    WHERE class = (SELECT class FROM teacher) AND shown AND NOT removed"""


@dataclass(frozen=True, eq=False)
class Handwriting:
    digits: Digits
    writers: Ints  # numbered from 0


def shown_ids() -> str | None:
    """An id is never used twice, so these name the set. None if it is empty."""
    try:
        sql = f"SELECT group_concat(drawings.id) {SHOWN}"
        return store.rows(sql)[0][0] if store.in_use else None
    except InputError:
        return None  # /class says what is wrong


def class_handwriting() -> Handwriting | None:
    return read_handwriting(ids) if (ids := shown_ids()) else None


@cached
def read_handwriting(ids: str) -> Handwriting | None:
    sql = f"SELECT student, digit, ink FROM drawings WHERE id IN ({ids}) ORDER BY id"
    if not (found := store.rows(sql)):
        return None  # removed just now
    digits = as_digits([(unpack(one["ink"]), one["digit"]) for one in found])
    return Handwriting(digits, np.unique([one["student"] for one in found], return_inverse=True)[1])


@cached
def as_test_set(data: DigitData, handwriting: Handwriting) -> DigitData:
    return replace(data, name="class", test=handwriting.digits)


def as_book_zip(handwriting: Handwriting) -> bytes:
    """The book's two folders. Every third writer's digits are the test set."""
    zipped, written, digits = BytesIO(), Counter[str](), handwriting.digits
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for bitmap, label, writer in zip(
            digits.bitmaps, digits.labels, handwriting.writers, strict=True
        ):
            name = f"{'testDigits' if writer % 3 == 1 else 'trainingDigits'}/{label}"
            archive.writestr(f"{name}_{written[name]}.txt", format_bitmap(bitmap))
            written[name] += 1
    return zipped.getvalue()


def errors_of(
    handwriting: Handwriting, view: View, max_k: int, w: float, p: float, tie: TieBreak
) -> WriterErrors:
    rows = as_rows(handwriting.digits.seen[view]).astype(float)
    return writer_errors(rows, handwriting.digits.labels, handwriting.writers, max_k, w, p, tie)


def trained_on_the_class(board: Board, reader: DigitReader, handwriting: Handwriting) -> Node:
    if not handwriting.writers.any():
        return note(t("writers.too_few"))
    settings = reader.view, board.k_stops[-1], board.w, board.p, reader.tie_break
    if (found := board.later(errors_of, handwriting, *settings, aside=True)) is None:
        return h("div", held=True)
    total = len(handwriting.digits)

    def error(name: str, wrong: Ints) -> Node:
        figure = by_k(rate_text(count, total) for count in at_stops(board, wrong))
        figures = h("p.figure", figure, data_testid=f"writers-{name}")
        return [h("h2", t(f"writers.{name}")), figures, note(t(f"writers.how_{name}"))]

    rates = by_k(at_stops(board, found.by_size.T))
    curve = plot(
        "writers",
        t("writers.curve"),
        axis(t("writers.axis"), 0, found.sizes[-1] + 1, whole=True),
        axis(t("errors.test"), 0, min(1.0, round_up(found.by_size.max())), percent=True),
        line(found.sizes, rates, color="accent", width=2.5),
        points(found.sizes, rates, color="accent"),
    )
    about = note(t("writers.about", digits=total, writers=handwriting.writers.max() + 1))
    errors = card(error("random", found.random), error("left_out", found.left_out), about)
    return h(
        "div",
        h(
            "div.cards",
            errors,
            card(h("h2", t("writers.curve")), curve, note(t("writers.how_curve"))),
        ),
    )
