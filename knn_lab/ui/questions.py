"""Guess-first tasks. They are data: tasks/<lesson>.toml, as docs/code-map.md describes."""

import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from knn_lab.board import Board, Fact
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, card, h, note, row
from knn_lab.board.view import progress
from knn_lab.ui.controls import button

DIRECTIONS = ("lower", "same", "higher")


@dataclass(frozen=True)
class Task:
    name: str
    link: str  # the state that it sets up
    fact: str  # what it asks about
    question: dict[str, str]
    explanation: dict[str, str]  # may quote {before} and {after}
    then: str = ""  # the change to predict, if any


TASKS = {
    path.stem: {
        name: Task(name, **fields)
        for name, fields in tomllib.loads(path.read_text(encoding="utf-8")).items()
    }
    for path in (Path(__file__).parents[1] / "tasks").glob("*.toml")
}


@contextmanager
def guess_first(board: Board, lesson: Callable[[Board], None]) -> Iterator[None]:
    """Around a lesson's run: set up the task in the link, then ask or reveal."""
    offered = TASKS.get(board.lesson, {})
    for event in board.events("start-task"):
        put_view_aside(board)
        board.link.set(task=event["task"])
    if board.events("close-task"):
        bring_view_back(board)
    if asked := offered.get(board.link.choice("task", ["", *offered])):
        set_up(board, asked)
    guess = board.own.get("guess")
    task = asked or offered.get(guess["task"] if guess else "")
    if task and guess and guess.get("language") != language.get():
        # The browser keeps the computed answer, so it is worked out only once.
        board.own["guess"] = guess | work_out(board, task, lesson)
    place = board.top.slot()

    yield

    guess = board.own.get("guess")  # the lesson may have put the question away
    if task and (guess or board.hiding):
        following = dict(pairwise(offered)).get(task.name, "")
        shown = reveal(task, guess, offered.get(following)) if guess else ask(board, task)
        place(shown)
    if offered and board.tab("tasks", t("tasks.tab")):
        board.more(h("div.cards", [offer(task) for task in offered.values()]))


def put_view_aside(board: Board) -> None:
    settings = {key: value for key, value in board.carried.items() if key.startswith("settings-")}
    view = {"link": dict(board.link.values), "own": board.own, "settings": settings}
    board.own = {"before_question": board.own.get("before_question") or view}
    board.is_edit = False


def bring_view_back(board: Board) -> None:
    """If the student has gone on to edit the question's view, Undo returns to that."""
    before, board.is_edit = board.own.get("before_question"), "undo" in board.own
    if before:
        board.link.values, board.own = dict(before["link"]), dict(before["own"])
        others = {k: v for k, v in board.carried.items() if not k.startswith("settings-")}
        board.carried = others | before["settings"]
    board.own["guess"] = None
    board.link.set(task=None)


def state(board: Board, task: Task, changed: bool) -> dict[str, str]:
    """The task's settings, on the data in use unless it names its own."""
    kept = {key: text for key, text in board.link.values.items() if key == "data"}
    if board.lesson == "your_data" and "data=" not in task.link:
        kept |= board.carried.get(f"settings-{kept.get('data')}", {})
    return kept | dict(parse_qsl(task.link)) | dict(parse_qsl(task.then if changed else ""))


def set_up(board: Board, task: Task) -> None:
    """Once guessed, the task leaves the link, which can then be changed and shared as usual."""
    said = [event["option"] for event in board.events("guess") if event["task"] == task.name]
    board.own["guess"] = {"task": task.name, "said": said[0]} if said else None
    board.hiding, board.is_edit = not said, False
    board.link.values = state(board, task, changed=not board.hiding)
    board.link.set(task=task.name if board.hiding else None)


def work_out(board: Board, task: Task, lesson: Callable[[Board], None]) -> dict[str, Any]:
    """Run the lesson unseen, before and after the task's change."""
    runs = [board.unseen(board.lesson, state(board, task, changed)) for changed in (False, True)]
    for unseen in runs:
        lesson(unseen)
    if board.pending:
        return {}
    before, after = (unseen.facts[task.fact] for unseen in runs)
    right = after.value if after.options else direction(float(before.value), float(after.value))
    return {
        "language": language.get(),
        "right": right,
        "options": options(after),
        "explanation": task.explanation[language.get()].format(
            before=before.text, after=after.text
        ),
    }


def direction(before: float, after: float) -> str:
    return "same" if after == before else "higher" if after > before else "lower"


def options(fact: Fact) -> dict[str, str]:
    return dict(fact.options) or {name: t(f"tasks.{name}") for name in DIRECTIONS}


def ask(board: Board, task: Task) -> Node:
    if task.fact not in board.facts:
        return banner(h("p.question", task.question[language.get()]), progress())
    fact = board.facts[task.fact]
    guesses = [
        button(label, "guess", task=task.name, option=option)
        for option, label in options(fact).items()
    ]
    now = h("span.now", t("tasks.now", fact=fact.text)) if task.then else None
    return banner(h("p.question", task.question[language.get()], " ", now), guesses)


def reveal(task: Task, guess: dict[str, Any], following: Task | None) -> Node:
    if "right" not in guess:
        return banner(h("p.question", task.question[language.get()]), progress())
    labels = guess["options"]
    outcome = "tasks.right" if guess["said"] == guess["right"] else "tasks.wrong"
    headline = t(outcome, said=labels.get(guess["said"], ""), right=labels[guess["right"]])
    text = h(
        "p.outcome",
        h("strong", headline),
        " ",
        guess["explanation"],
        role="status",
        data_testid="outcome",
    )
    return banner(text, following and start_button(t("tasks.next"), following))


def banner(*content: Node) -> Node:
    close = {"event": {"name": "close-task"}}
    leave = h("button.quiet", t("tasks.close"), click=close, data_testid="close-task")
    return h("div.card.task", row(*content, leave), key="task", data_testid="task")


def offer(task: Task) -> Node:
    question = h("p", task.question[language.get()])
    return card(question, row(start_button(t("tasks.start"), task), note(f"?task={task.name}")))


def start_button(label: str, task: Task) -> Node:
    start = {"event": {"name": "start-task", "task": task.name}, "scrollTo": ".top"}
    return h("button.primary", label, click=start, data_testid=f"start-{task.name}")
