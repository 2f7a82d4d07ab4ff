""" "That was a 7": the visitor labels a drawing, which joins their training set and their tally."""

import zlib

from knn_core import InputError
from knn_core.digits import DigitReader
from knn_core.digits.drawing import Drawing
from knn_core.digits.own_digits import add_drawing
from knn_core.digits.views import VIEWS, View
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, cells, h, table
from knn_lab.lessons.digits.pictures import NAMES
from knn_lab.lessons.digits.state import keep_own_digits
from knn_lab.ui.controls import button
from knn_lab.ui.views.errors import rate_text


def learn(board: Board, reader: DigitReader, drawing: Drawing | None) -> None:
    """For each drawing, the tally holds its label and each view's answer before it was told."""
    clicks = board.events("teach")
    if drawing is None or not clicks:
        return
    label, tally = clicks[-1]["digit"], board.own.get("tally") or {}
    try:
        keep_own_digits(board, add_drawing(reader.own, drawing, label))
    except InputError as error:
        board.notices.append(error.translate(language.get()))
        return
    reading, name = reader.explain(drawing), name_of(drawing)
    said = [reader.winners(reading.votes[view])[reader.k - 1] for view in VIEWS]
    answers = tally[name][1:] if name in tally else "".join(map(str, said))
    board.own["tally"] = tally | {name: f"{label}{answers}"}


def name_of(drawing: Drawing) -> str:
    return f"{zlib.crc32(drawing.framed.tobytes()):x}"


def right_and_wrong(board: Board, view: View) -> tuple[int, int]:
    marks = (board.own.get("tally") or {}).values()
    right = sum(mark[0] == mark[1 + VIEWS.index(view)] for mark in marks)
    return right, len(marks) - right


def teach_buttons(board: Board, drawing: Drawing | None, view: View) -> Node:
    told = (board.own.get("tally") or {}).get(drawing and name_of(drawing), "")
    buttons = [button(name, "teach", drawing is None, digit=int(name)) for name in NAMES]
    for name, choice in zip(NAMES, buttons, strict=True):
        pressed = str(told.startswith(name)).lower()
        choice["attributes"] |= {"data-testid": f"teach-{name}", "aria-pressed": pressed}
    right, wrong = right_and_wrong(board, view)
    mine = {"set": {"tab": "mine"}, "scrollTo": ".more"}
    score = t("digits.score", right=right, wrong=wrong)
    return h(
        "div.row.teach",
        h("span", t("digits.that_was")),
        h("div.options", buttons, role="group", aria_label=t("digits.that_was")),
        right + wrong > 0 and h("button.quiet", score, click=mine, data_testid="own-tally"),
    )


def tally_table(board: Board) -> Node:
    scores = {view: right_and_wrong(board, view) for view in VIEWS}
    rows = [
        cells(t(f"digits.view_{view}"), right, rate_text(wrong, right + wrong))
        for view, (right, wrong) in scores.items()
        if right + wrong
    ]
    headings = [t("digits.view"), t("digits.right"), t("digits.wrong")]
    return bool(rows) and table(t("digits.tally"), headings, rows)
