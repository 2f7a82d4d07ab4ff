"""Undo, for every lesson: an edit is whatever one gesture changed, side effects included."""

from knn_lab.board.request import State, changed, changes_from, checked

KEY = "undo"  # in `own`: [gesture, the changes that take it back], oldest first
DEEPEST = 30


def history(state: State) -> list[tuple[str, State]]:
    """Empty, if the browser has stored something else in its place."""
    try:
        return [(gesture, checked(dict(back))) for gesture, back in state["own"].get(KEY, [])]
    except (TypeError, ValueError):
        return []


def if_latest(state: State, gesture: str | None) -> str | None:
    return next((gesture for latest, _ in history(state)[-1:] if latest == gesture), None)


def recorded(before: State, after: State, gesture: str | None) -> State:
    """`after`, with the way back. What changes only `own`, such as a selection, is no edit."""
    back, past = changes_from(after, before), history(after)
    if gesture is None or not back.keys() - {"own"}:
        return after
    back.get("own", {}).pop(KEY, None)
    if past and past[-1][0] == gesture:
        *past, (_, earlier) = past
        back = {scope: back.get(scope, {}) | earlier.get(scope, {}) for scope in back | earlier}
    return changed(after, {"own": {KEY: [*map(list, past), [gesture, back]][-DEEPEST:]}})


def undone(state: State) -> State:
    *past, (_, back) = history(state) or [("", {})]
    return changed(changed(state, back), {"own": {KEY: [*map(list, past)] or None}})
