"""The way through the steps: where a reader is, the buttons that lead on, and the contents."""

from itertools import groupby

from knn_lab.board import Board
from knn_lab.board.authored import said
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, h
from knn_lab.course.outline import Step
from knn_lab.course.stage import COURSE_KEYS
from knn_lab.ui.controls import lesson_link

ONWARD = "ArrowRight PageDown"  # a clicker sends one of these
OF_THE_PAGE = ("visited", "class", "panel", "private", "deleting", "qr-class")  # not of one step


def current_step(board: Board, steps: list[Step]) -> Step:
    """The link's, else the last one read in this browser, moved as the reader has just asked."""
    names = [step.name for step in steps]
    if (asked := board.link.values.get("step", "")).isdecimal() and asked not in names:
        board.link.set(step=names[board.link.whole("step", 1, 1, len(names)) - 1])
    last = board.kept.get("step")
    place = names.index(board.link.choice("step", names, last if last in names else None))
    board.link.set(step=names[place])
    place = moved(board, names, place)
    turn_to(board, names[place])
    board.kept.update({"step": names[place], f"read-{names[place]}": True})
    return steps[place]


def moved(board: Board, names: list[str], place: int) -> int:
    for event in board.events("step"):
        board.is_edit, board.own["contents"] = False, None
        if event.get("to") in names:
            place = names.index(event["to"])
        elif type(event.get("by")) is int and abs(event["by"]) < len(names):
            place += event["by"]
    return min(max(place, 0), len(names) - 1)


def turn_to(board: Board, name: str) -> None:
    """Each step keeps its own settings, guess and drawing for the reader's return."""
    if (left := board.link.values.get("step")) == name:
        return
    page = {key: board.own.pop(key, None) for key in OF_THE_PAGE}
    visited = dict(page["visited"] or {})
    frame = {key: board.link.values.get(key) for key in COURSE_KEYS}
    if left:
        visited[left] = {"link": board.link.values, "own": board.own}
    view = visited.pop(name, {"link": {}, "own": {}})
    board.link.values, board.own = dict(view["link"]), view["own"] | page | {"visited": visited}
    board.link.set(**frame | {"step": name})


def presenting(board: Board) -> None:
    if board.link.choice("present", ("0", "1")) == "1":
        board.classes.append("present")


def present_button(board: Board) -> Node:
    present = board.link.values.get("present") == "1"
    label = t("learn.stop_presenting" if present else "learn.present")
    switch = {"set": {"present": None if present else "1"}}
    return h("button.quiet.wide", label, click=switch, data_testid="present")


def place_in_course(steps: list[Step], step: Step) -> str:
    return t("learn.place", chapter=said(step.chapter), step=steps.index(step) + 1, of=len(steps))


def way_on(
    board: Board, steps: list[Step], step: Step, *extra: Node, polling: bool = False
) -> Node:
    """While `polling`, a clicker goes to the reveal, and the lab would give the outcome away."""

    def move(name: str, by: int, keys: str | None, tag: str) -> Node:
        click = {"event": {"name": "step", "by": by}, "scrollTo": ".heading"}
        ends = not 0 <= steps.index(step) + by < len(steps)
        return h(
            tag,
            t(f"learn.{name}"),
            click=click,
            disabled=ends,
            aria_keyshortcuts=keys,
            data_testid=f"step-{name}",
        )

    return h(
        "nav.way",
        move("back", -1, "ArrowLeft PageUp", "button"),
        h(
            "div.between",
            contents(board, steps, step),
            not polling and lab_link(board, step),
            extra,
        ),
        move("next", 1, None if polling else ONWARD, "button.primary"),
        key="way",
    )


def lab_link(board: Board, step: Step) -> Node:
    link = {key: text for key, text in board.link.values.items() if key not in COURSE_KEYS}
    own = {key: value for key, value in board.own.items() if key not in OF_THE_PAGE}
    more = {"task": step.question} if board.hiding else {"k": by_k(map(str, board.ks))}
    return bool(step.lesson) and lesson_link(
        t("learn.in_lab"), step.lesson, link | more, "in-lab", own
    )


def contents(board: Board, steps: list[Step], step: Step) -> Node:
    is_open = bool(board.own.get("contents"))
    toggle = {"keep": {"contents": not is_open or None}}
    opener = h("button.quiet", t("learn.contents"), click=toggle, data_testid="contents")
    if not is_open:
        return opener

    def entry(other: Step) -> Node:
        go = {"event": {"name": "step", "to": other.name}}
        read = board.kept.get(f"read-{other.name}") and h("span.read", " ✓")
        now = str(other is step).lower()
        button = h(
            "button",
            said(other.title),
            read,
            click=go,
            aria_pressed=now,
            data_testid=f"to-{other.name}",
        )
        return h("li", button, value=steps.index(other) + 1)

    chapters = [
        h("section", h("h2", title), h("ol", [*map(entry, members)]))
        for title, members in groupby(steps, lambda other: said(other.chapter))
    ]
    close = h("button", t("common.say_close"), click=toggle, aria_keyshortcuts="Escape")
    return [
        opener,
        h("div.contents", h("div", chapters), close, role="dialog", aria_label=t("learn.contents")),
    ]
