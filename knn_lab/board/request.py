"""What a browser sends: its state, and what the student has done since, in order."""

from dataclasses import dataclass, field
from typing import Any

from knn_lab.board.i18n import LANGUAGES

Values = dict[str, Any]
State = dict[str, Values]  # by scope; `Board` says what each one is for
SCOPES = ("link", "own", "carried", "kept")
MOST_ACTIONS = 20  # as in widgets/requests.js; the rest come in the next request


@dataclass(frozen=True)
class Action:
    """Changes to the state, where None removes a value, and perhaps an event for the lesson.

    Actions of one `gesture`, such as a drag, are undone together. One without is not undone.
    """

    id: str = ""
    changes: State = field(default_factory=dict)
    event: Values | None = None
    gesture: str | None = None
    passing: bool = False  # part of a stroke that is not finished


@dataclass(frozen=True)
class Request:
    lesson: str
    state: State
    actions: tuple[Action, ...] = ()
    language: str = "en"
    id: str = ""
    files: tuple[str, ...] = ()  # the uploads that the browser could send again
    passing: bool = False  # part of a stroke that is not finished
    notices: tuple[str, ...] = ()  # from the actions that an earlier reply to it has applied


def parse(message: Any, kept: Values) -> Request:
    """A ValueError says what is malformed. `kept` stands in where the message leaves it out."""
    match message:
        case {
            "id": str(id),
            "lesson": str(lesson),
            "language": str(language),
            "state": dict(state),
            "actions": list(actions),
            "files": list(files),
        } if language in LANGUAGES and len(actions) <= MOST_ACTIONS:
            # Junk in a browser's store would be sent for ever, so it is ignored, not refused.
            stored = {scope: values for scope, values in state.items() if type(values) is dict}
            earlier = {} if "kept" in state else {"kept": kept}
            whole = changed({scope: {} for scope in SCOPES}, checked(earlier | stored))
            done = tuple(map(parse_action, actions))
            passing = bool(message.get("passing"))
            return Request(lesson, whole, done, language, id, tuple(map(str, files)), passing)
    raise ValueError("not a request")


def parse_action(action: Any) -> Action:
    match action:
        case {"id": str(id), "changes": dict(changes)}:
            event, gesture = action.get("event"), action.get("gesture")
            named = event is None or (type(event) is dict and type(event.get("name")) is str)
            if named and isinstance(gesture, str | None):
                return Action(id, checked(changes), event, gesture, bool(action.get("passing")))
    raise ValueError("not an action")


def checked(state: dict[str, Any]) -> State:
    if not all(scope in SCOPES and type(values) is dict for scope, values in state.items()):
        raise ValueError("not a state")
    if not all(text is None or type(text) is str for text in state.get("link", {}).values()):
        raise ValueError("not a link")
    return state


def changed(state: State, changes: State) -> State:
    both = {scope: values | changes.get(scope, {}) for scope, values in state.items()}
    return {
        scope: {key: value for key, value in values.items() if value is not None}
        for scope, values in both.items()
    }


def changes_from(old: State, new: State) -> State:
    """What `changed` needs to turn the one into the other."""
    found = {
        scope: {
            key: new[scope].get(key)
            for key in old[scope] | new[scope]
            if old[scope].get(key) != new[scope].get(key)
        }
        for scope in old
    }
    return {scope: values for scope, values in found.items() if values}
