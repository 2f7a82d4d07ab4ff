""" "That was a 7": the visitor labels a drawing, which joins their training set and their tally."""

from knn_core import InputError
from knn_core.digits import DigitReader
from knn_core.digits.drawing import Drawing
from knn_core.digits.views import VIEWS, View
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, cells, h, table
from knn_lab.lessons.digits import kept
from knn_lab.lessons.digits.pictures import NAMES
from knn_lab.ui.views.errors import rate_text


def learn(board: Board, reader: DigitReader, drawing: Drawing | None) -> None:
    for event in board.events("teach"):
        if drawing is None:
            board.notices.append(t("digits.draw_first"))
            return
        votes = reader.explain(drawing).votes
        said = "".join(str(reader.winners(votes[view])[reader.k - 1]) for view in VIEWS)
        try:
            kept.keep(board, [(drawing, event["digit"])], said)
        except InputError as error:
            board.notices.append(error.translate(language.get()))


def right_and_wrong(board: Board, view: View) -> tuple[int, int]:
    marked = [entry for entry in kept.entries(board).values() if entry.said]
    right = sum(int(entry.said[VIEWS.index(view)]) == entry.label for entry in marked)
    return right, len(marked) - right


def teach_buttons(board: Board, drawing: Drawing | None, view: View) -> Node:
    """They are never disabled: the pad may hold ink that Python has yet to hear of."""
    told = kept.entries(board).get(kept.key_of(drawing)) if drawing else None
    buttons = [
        h(
            "button",
            name,
            click={"event": {"name": "teach", "digit": digit}},
            aria_pressed=str(told is not None and told.label == digit).lower(),
            data_testid=f"teach-{name}",
        )
        for digit, name in enumerate(NAMES)
    ]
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
