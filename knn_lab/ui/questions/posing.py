"""One question, alone or in class: its settings, its picture, its options and its outcome."""

from collections.abc import Mapping
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from knn_core import InputError
from knn_lab import lesson
from knn_lab.board import Board, Fact, Region
from knn_lab.board.authored import filled, said
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, h, row
from knn_lab.board.sharing import run_once_for_all
from knn_lab.board.still import still
from knn_lab.ui.questions.tasks import Task
from knn_lab.ui.views.conclusion import conclusion

DIRECTIONS = ("lower", "same", "higher")
Outcome = dict[str, Any]  # plain data, so that a browser can keep it


def settings(board: Board, task: Task, after: bool) -> dict[str, str]:
    """The task's settings, on the data in use unless it names its own."""
    kept = {key: text for key, text in board.link.values.items() if key == "data"}
    if "data=" not in task.link:
        kept |= board.carried.get(f"settings-{kept.get('data')}", {})
    return kept | dict(parse_qsl(task.link)) | dict(parse_qsl(task.then if after else ""))


def fact_of(board: Board, task: Task) -> Fact:
    place = {"file": task.file, "table": task.name}
    if task.fact not in board.facts:
        raise InputError("authored_unknown", key=task.fact, known=", ".join(board.facts), **place)
    if not (task.then or board.facts[task.fact].options):
        raise InputError("authored_needs_then", **place)
    return board.facts[task.fact]


def options(fact: Fact, task: Task) -> dict[str, str]:
    names = DIRECTIONS + ("luck",) * task.luck
    return dict(fact.options) or {name: t(f"tasks.{name}") for name in names}


def work_out(board: Board, task: Task) -> Outcome | None:
    """Runs the lesson unseen, before and after the task's change. None while that is pending."""
    runs = [board.unseen(task.lesson, settings(board, task, after)) for after in (False, True)]
    for unseen in runs:
        lesson.named(task.lesson)(unseen)
    if board.pending:
        return None
    before, after = (fact_of(unseen, task) for unseen in runs)
    right = after.value if after.options else direction(float(before.value), float(after.value))
    texts = {"before": before.text, "after": after.text}
    labels = options(after, task)
    explanation = "".join(filled(task.explanation, lambda name: texts.get(name, name)))
    verdict = t("answer.with_reason", name=labels[str(right)], reason="")  # the headline has it
    return {
        "language": language.get(),
        "right": right,
        "sound": [right, *after.also_sound, *["luck"] * task.luck],
        "options": labels,
        "explanation": explanation.removeprefix(verdict),
        "compared": [] if after.options else [before.text, after.text],
    }


def direction(before: float, after: float) -> str:
    return "same" if after == before else "higher" if after > before else "lower"


def run_veiled(board: Board, task: Task) -> None:
    """Runs the lesson, and leaves only its picture as it is before the guess."""
    board.link.values = settings(board, task, after=False)
    held, board.event = board.event, None  # nothing may move the picture that is asked about
    try:
        run_once_for_all(board, (task.lesson, task.name), partial(draw_veiled, board, task))
    finally:
        board.event = held


def draw_veiled(board: Board, task: Task) -> None:
    lesson.named(task.lesson)(board)
    picture = board.part_named(task.picture, task.file, task.name) if task.picture else None
    seen = not board.pending and still(picture, board.ks.index(board.k), board.k, bool(task.then))
    board.top, board.sliders, board.controls = Region(), Region(), Region()
    board.picture, board.results, board.more = Region([seen]), Region(), Region()
    board.hiding, board.has_tabs = True, False


def question(board: Board, task: Task, with_start: bool) -> Node:
    """`with_start` adds the figure from which the change starts."""
    start = with_start and bool(task.then) and not board.pending
    now = start and h("span.now", t("tasks.now", fact=fact_of(board, task).text))
    return h("p.question", said(task.question), " ", now)


def guesses(choices: Mapping[str, str], about: str, chosen: str | None = None) -> Node:
    """Buttons whose event is "guess", with the `option` and what it is `about`."""
    return [
        h(
            "button",
            label,
            click={"event": {"name": "guess", "about": about, "option": option}},
            aria_pressed=str(option == chosen).lower(),
            data_testid="guess",
        )
        for option, label in choices.items()
    ]


def outcome(task: Task, found: Outcome, guess: str | None) -> Node:
    labels = found["options"]
    wording = "sound" if guess in found["sound"] else "unlucky" if task.luck else "wrong"
    wording = "right" if guess == found["right"] else "answer" if guess is None else wording
    headline = t(f"tasks.{wording}", said=labels.get(guess, ""), right=labels[found["right"]])
    text = h("strong", headline), found["explanation"]
    return h("p.outcome", text, role="status", data_testid="outcome")


def compare_as_asked(board: Board, task: Task, found: Outcome) -> None:
    """While the page shows one of the question's two figures, its headline compares those two."""
    compared, fact = found.get("compared"), board.facts.get(task.fact)
    if not (compared and fact and "comparison" in board.parts):
        return
    board.follows_k = True
    if fact.text in compared:
        rates = " → ".join(map(last_figure, compared))
        usual, asked = board.parts["comparison"](), conclusion(rates, t("tasks.compared"))
        board.results = Region(asked if node is usual else node for node in board.results)
        board.part("comparison", asked)


def last_figure(text: str) -> str:
    """Of "5/100 = 5.0%", the rate."""
    return text.rpartition(" = ")[2]


def before_and_after(board: Board, task: Task, found: Outcome) -> Node:
    """Switches between the two views that the question compared."""
    sides = {side: settings(board, task, side == "after") for side in ("before", "after")}
    keys = dict(parse_qsl(task.then))
    compared = found.get("compared", ())
    figures = dict(zip(sides, map(last_figure, compared), strict=False))
    buttons = [
        h(
            "button",
            t(f"tasks.{side}"),
            side in figures and [" ", h("strong", figures[side])],
            click={"set": {key: link.get(key) for key in keys}},
            aria_pressed=str(all(board.link.values.get(k) == link.get(k) for k in keys)).lower(),
            data_testid=f"side-{side}",
        )
        for side, link in sides.items()
    ]
    board.follows_k |= "k" in keys
    return bool(keys) and h("div.options.sides", buttons, role="group")


def banner(*rows: Node) -> Node:
    return h("div.card.task", [row(each) for each in rows], key="task", data_testid="task")
