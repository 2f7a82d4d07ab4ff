"""Answers a request. The same request gives the same state, so it is always safe to send again."""

import logging
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import copy_context
from dataclasses import replace
from typing import NamedTuple

from knn_core import InputError
from knn_lab.board import undo
from knn_lab.board.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.request import Action, Request, changed, changes_from
from knn_lab.board.view import view_of
from knn_lab.board.visitor import Visitor
from knn_lab.board.wire import encode

Lesson = Callable[[Board], None]


class Reply(NamedTuple):
    message: bytes
    board: Board
    downloads: list[dict[str, str]]
    rest: Request  # to answer when something that the view waits for is ready


def respond(lesson: Lesson, request: Request, visitor: Visitor) -> Reply:
    language.set(request.language)
    try:
        return answer(lesson, request, visitor)
    except CancelledError:
        raise
    except Exception:
        # The browser still needs a reply, or its controls would wait for ever.
        logging.getLogger(__name__).exception("The %s lesson failed", request.lesson)
        return answer(apologise, request, visitor)


def apologise(board: Board) -> None:
    board.notices.append(t("common.failed"))
    board.failed = True


def answer(lesson: Lesson, request: Request, visitor: Visitor) -> Reply:
    """Runs the lesson for each event, on the state that the student saw when it happened."""
    state, notices, done = request.state, list(request.notices), 0
    downloads: list[dict[str, str]] = []
    actions = request.actions or (Action(),)
    for action in actions:
        before, now = state, changed(state, action.changes)
        undoing = action.event == {"name": "undo"}
        if undoing:
            now = undo.undone(now)
        if action.event or action is actions[-1]:
            board = Board(replace(request, state=now), visitor, None if undoing else action.event)
            copy_context().run(run, lesson, board)
            if board.event and not board.event_was_read and waits(board):
                break  # the lesson has yet to come to it
            now, undoing = board.state, undoing or not board.is_edit
            notices += board.notices
            downloads += board.downloads
        state = now if undoing else undo.recorded(before, now, action.gesture)
        done += 1
    visitor.wait_only_for(board.needs.asked)

    board.notices = [*dict.fromkeys(notices + board.notices)]
    view = view_of(board) | {
        "id": request.id,
        "applied": [action.id for action in actions[:done]],
        "changes": changes_from(request.state, state),
        "canUndo": undo.KEY in state["own"],
        "downloads": downloads,
    }
    rest = replace(request, state=state, actions=actions[done:], notices=tuple(board.notices))
    return Reply(encode(view), board, downloads, rest)


def run(lesson: Lesson, board: Board) -> None:
    try:
        lesson(board)
    except InputError as error:
        board.notices.append(error.translate(language.get()))


def waits(board: Board) -> bool:
    return board.needs.pending or board.needs.aside
