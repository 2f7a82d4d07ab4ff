"""The confusion matrix, and the test digits behind any one of its cells."""

import numpy as np

from knn_core.arrays import Bytes, Ints
from knn_core.digits import DigitReader
from knn_core.digits.scoring import Exam
from knn_core.digits.training import CLASSES
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, card, h, note
from knn_lab.lessons.digits.pictures import NAMES, example_tile, tile
from knn_lab.lessons.digits.reading import caption
from knn_lab.ui.views.errors import confusion_matrix

CELLS = [f"{true}-{said}" for true in NAMES for said in NAMES]
DIGITS_SHOWN = 12
NEIGHBORS_SHOWN = 9


def mistakes(board: Board, reader: DigitReader, exam: Exam, predicted: Bytes) -> Node:
    board.follows_k = True
    truth = exam.test.labels
    places = truth * CLASSES + predicted[:, board.k - 1]
    wrong = places[truth != predicted[:, board.k - 1]]
    chosen = board.link.choice("cell", CELLS, CELLS[np.bincount(wrong, minlength=1).argmax()])

    def cell(true: int, said: int, count: Node) -> Node:
        name = f"{true}-{said}"
        pressed = str(name == chosen).lower()
        click = {"set": {"cell": name}}
        return h("button", count, click=click, aria_pressed=pressed, data_testid=f"cell-{name}")

    matrix = confusion_matrix(board, predicted.astype(np.intp), truth, NAMES, cell)
    rows = np.flatnonzero(places == CELLS.index(chosen))
    true, said = chosen.split("-")
    title = h("h2", t("digits.cell", true=true, said=said, count=len(rows)))
    return h(
        "div.cards",
        card(note(t("digits.choose_cell")), matrix),
        card(title, with_neighbors(reader, exam, rows), data_testid="cell-digits"),
    )


def with_neighbors(reader: DigitReader, exam: Exam, rows: Ints) -> Node:
    test, labels, k = exam.test, exam.data.train.labels, min(reader.k, NEIGHBORS_SHOWN)
    nearest = exam.neighbors(reader.p).rows

    def line(row: int) -> Node:
        found = [(reader.example(near), labels[near]) for near in nearest[row, :k]]
        tiles = [tile(example.bitmap, label, caption(example, label)) for example, label in found]
        return h("div.tiles", example_tile(test.bitmaps[row], test.labels[row], row), "→", tiles)

    lines = [*map(line, rows[:DIGITS_SHOWN].tolist())]
    return bool(lines) and [
        note(t("digits.cell_shown", shown=len(lines), k=k), " ", t("digits.signs")),
        h("div.scrolls.stack", lines),
    ]
