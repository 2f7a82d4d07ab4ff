"""Draws one step: its lesson runs as usual, and only the parts that the step names are kept."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from knn_core import InputError
from knn_lab import lesson
from knn_lab.board import Board, Region
from knn_lab.board.authored import filled, said
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, h
from knn_lab.board.sharing import run_once_for_all
from knn_lab.course.outline import Card, Step, check_step
from knn_lab.ui.controls import lesson_link
from knn_lab.ui.questions.tasks import Task, tasks_of

Ask = Callable[[Board, Task], Node]  # runs the task's lesson, and gives the question's card

COURSE_KEYS = ("step", "present", "embed")


def show_step(board: Board, step: Step, ask: Ask) -> None:
    page, ours = board.lesson, {key: board.link.values.pop(key, None) for key in COURSE_KEYS}
    if board.own.get("began_with") != step.link:  # only once, or Clear would bring a digit back
        board.link.values = dict(parse_qsl(step.link)) | board.link.values
        board.own["began_with"] = step.link
    board.lesson, foot, board.foot = step.lesson, board.foot, Region()
    try:
        if step.question:  # its card is each student's own
            draw_with_words(board, step, ask)
        else:
            run_once_for_all(board, step.name, partial(draw_with_words, board, step, ask))
    finally:
        board.lesson, board.foot, board.more = page, foot, Region()
        board.link.set(**ours)
    board.title, board.has_tabs = said(step.title), False
    board.classes += ["course", *["embedded"] * (ours["embed"] == "true")]


def draw_with_words(board: Board, step: Step, ask: Ask) -> None:
    try:
        asked = draw(board, step, ask)
        text, action = (
            filled(words, partial(quoted, board, step)) for words in (step.text, step.action)
        )
    except InputError as error:  # a mistake in a teacher's step must not bar the way to the next
        asked = h("p.notice", error.translate(language.get()), role="alert")
        text, action = [said(step.text)], [said(step.action)]
        board.sliders, board.controls, board.results = Region(), Region(), Region()
        board.picture = Region([None])
    to_try = bool(step.action) and h("p.action", h("strong", t("learn.try")), " ", action)
    board.top = Region([h("p.step-text", text, data_testid="step-text"), to_try, asked])


def draw(board: Board, step: Step, ask: Ask) -> Node:
    check_step(board, step)
    asked = None
    if step.question:
        asked = ask(board, task_of(step))
    elif step.lesson:
        lesson.named(step.lesson)(board)
    if not step.lesson:
        board.picture(h("div.signposts", [*map(signpost, step.cards)]))
    elif not board.hiding:
        keep_named_parts(board, step)
    return asked


def task_of(step: Step) -> Task:
    tasks = tasks_of(step.lesson)
    if step.question not in tasks:
        place = {"file": step.file, "table": step.name}
        raise InputError("authored_unknown", key=step.question, known=", ".join(tasks), **place)
    return tasks[step.question]


def keep_named_parts(board: Board, step: Step) -> None:
    controls = {node["key"]: node for node in keyed([board.top, board.sliders, board.controls])}
    for name in set() if board.pending else set(step.controls) - set(controls):
        place = {"file": step.file, "table": step.name}
        raise InputError("authored_unknown", key=name, known=", ".join(controls), **place)
    board.sliders = Region(controls[name] for name in step.controls if name in controls)
    board.controls = Region()
    ready = not board.pending or bool(board.picture)
    picture, *results = (
        ready and board.part_named(name, step.file, step.name)
        for name in (step.picture, *step.results)
    )
    board.picture, board.results = Region([picture] * ready), Region(results)


def keyed(node: Node) -> Iterator[dict[str, Any]]:
    """The controls within these nodes."""
    if isinstance(node, dict) and "key" in node and node["tag"] != "details":
        yield node
    elif isinstance(node, dict | list | tuple):
        for child in node.get("children", ()) if isinstance(node, dict) else node:
            yield from keyed(child)


def quoted(board: Board, step: Step, name: str) -> Node:
    if name in board.facts and name not in board.parts:
        board.follows_k = True
        return board.facts[name].text
    return board.part_named(name, step.file, step.name) or "…"


def signpost(card: Card) -> Node:
    words = [h("strong", said(card.title)), h("span", said(card.text))]
    link = lesson_link(words, card.lesson, dict(parse_qsl(card.link)), "signpost")
    return h("div.good" if card.good else "div.bad", link)
