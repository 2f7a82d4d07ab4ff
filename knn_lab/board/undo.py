"""Undo, for every lesson: an edit is whatever one gesture changed, side effects included."""

from knn_lab.board.request import State, changed, changes_from

KEY = "undo"  # in `own`: [gesture, the changes that take it back], oldest first
DEEPEST = 30


def recorded(before: State, after: State, gesture: str | None) -> State:
    """`after`, with the way back. What changes only `own`, such as a selection, is no edit."""
    back, past = changes_from(after, before), after["own"].get(KEY, [])
    if gesture is None or not back.keys() - {"own"}:
        return after
    back.get("own", {}).pop(KEY, None)
    if past and past[-1][0] == gesture:
        *past, (_, earlier) = past
        back = {scope: back.get(scope, {}) | earlier.get(scope, {}) for scope in back | earlier}
    return changed(after, {"own": {KEY: [*past, [gesture, back]][-DEEPEST:]}})


def undone(state: State) -> State:
    *past, (_, back) = state["own"].get(KEY) or [(None, {})]
    return changed(changed(state, back), {"own": {KEY: past or None}})
