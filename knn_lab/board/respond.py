"""Answers a request. The same request gives the same state, so it is always safe to send again."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from contextvars import copy_context
from dataclasses import replace
from typing import NamedTuple

from knn_core import InputError
from knn_lab.board import undo
from knn_lab.board.board import Board
from knn_lab.board.i18n import language
from knn_lab.board.recovery import apology
from knn_lab.board.request import Action, Request, changed, changes_from
from knn_lab.board.view import view_of
from knn_lab.board.visitor import Visitor
from knn_lab.board.wire import encode

Lesson = Callable[[Board], None]


class Reply(NamedTuple):
    message: bytes
    board: Board
    downloads: list[dict[str, str]]
    rest: Request  # to answer when the view can be completed


def respond(lesson: Lesson, request: Request, visitor: Visitor) -> Reply:
    """Runs the lesson for each action, on the state that the student saw when it happened."""
    language.set(request.language)
    state, notices, done = request.state, list(request.notices), 0
    downloads: list[dict[str, str]] = []
    actions = request.actions or (Action(),)
    for action in actions:
        before, now = state, changed(state, action.changes)
        if action.passing and action is not actions[-1]:  # the rest of the stroke has come
            state, done = now, done + 1
            continue
        undoing = action.event == {"name": "undo"}
        now = undo.undone(now) if undoing else now
        board = Board(replace(request, state=now), visitor, None if undoing else action.event)
        board.action = action.id
        # Results for the other k are most of a view, and a moving control would throw them away.
        board.one_k_will_do = bool(action.id) and "k" not in action.changes.get("link", {})
        if not action.event and action is not actions[-1]:
            board.hurry()  # nobody will see this picture
        board = copy_context().run(run, lesson, board)
        if board.event and not board.event_was_read and board.needs.waiting:
            break  # the lesson has yet to come to it
        notices += board.notices
        downloads += board.downloads
        is_edit = board.is_edit and not undoing
        state = undo.recorded(before, board.state, action.gesture if is_edit else None)
        done += 1
    # A job holds its result outside the memory budget, so a finished view keeps only its failures.
    visitor.wait_only_for(board.needs.asked if board.needs.waiting else board.needs.failed)

    board.notices = [*dict.fromkeys(notices + board.notices)]
    outcome = {
        "id": request.id,
        "applied": [action.id for action in actions[:done]],
        "changes": changes_from(request.state, state),
        "canUndo": bool(undo.history(state)),
        "downloads": downloads,
    }
    try:
        message = encode(view_of(board) | outcome)
    except TypeError:
        message = encode(view_of(board := apology(board)) | outcome)
    # What slow work goes on to change, such as a k that is now too large, is part of the edit.
    sequel = Action(gesture=undo.if_latest(state, action.gesture))
    left = actions[done:] or (sequel,)
    rest = replace(request, state=state, actions=left, notices=tuple(board.notices))
    return Reply(message, board, downloads, rest)


def run(lesson: Lesson, board: Board) -> Board:
    try:
        lesson(board)
    except InputError as error:
        board.notices.append(error.translate(language.get()))
    except CancelledError:
        raise
    except Exception:
        return apology(board)
    return board
