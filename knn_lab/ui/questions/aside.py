"""A question borrows the page. The student's own view waits, and comes back when it closes."""

from typing import Any

from knn_lab.board import Board

View = dict[str, Any]  # the link, the view's own values, and each table's settings


def put_view_aside(board: Board) -> None:
    """If the student has edited the last question's view, Undo returns to that."""
    before = waiting_view(board)
    settings = {key: value for key, value in board.carried.items() if key.startswith("settings-")}
    view = {"link": dict(board.link.values), "own": board.own, "settings": settings}
    board.is_edit = bool(before) and "undo" in board.own
    board.own = {"before_question": before or view}


def bring_view_back(board: Board) -> None:
    """If the student has gone on to edit the question's view, Undo returns to that."""
    before, board.is_edit = waiting_view(board), "undo" in board.own
    if before:
        board.link.values, board.own = dict(before["link"]), dict(before["own"])
        others = {k: v for k, v in board.carried.items() if not k.startswith("settings-")}
        board.carried = others | before["settings"]
    board.own["guess"] = None
    board.link.set(task=None)


def waiting_view(board: Board) -> View | None:
    """What was drawn meanwhile stays on its pad, whose Undo leads back to the older drawings."""
    before: View | None = board.own.get("before_question")
    drawn = [pad for pad in pads(board.link.values, board.own) if pad["strokes"] or pad["picture"]]
    if not (before and drawn):
        return before
    *earlier, last = pads(before["link"], before["own"]) + drawn
    link = before["link"] | {"example": last["example"]}
    own = {"strokes": last["strokes"], "picture": last["picture"], "earlier": earlier}
    return before | {
        "link": {key: text for key, text in link.items() if text is not None},
        "own": before["own"] | own,
    }


def pads(link: dict[str, str], own: dict[str, Any]) -> list[dict[str, Any]]:
    """All that the digit pad has held, oldest first."""
    now = {"strokes": own.get("strokes") or [], "picture": own.get("picture")}
    return [*own.get("earlier", []), now | {"example": link.get("example")}]
