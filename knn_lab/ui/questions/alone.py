"""A student guesses at their own pace, and sees the outcome at once."""

from collections.abc import Callable
from itertools import pairwise

from knn_lab import lesson
from knn_lab.board import Board, Region
from knn_lab.board.authored import said
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, card, h, row
from knn_lab.ui.questions import posing
from knn_lab.ui.questions.aside import bring_view_back, put_view_aside
from knn_lab.ui.questions.tasks import Task, tasks_of


def ask(board: Board, task: Task, extra: Callable[[bool], Node] = lambda guessed: None) -> Node:
    """Runs the task's lesson, veiled until the guess. Gives the question's card."""
    for event in board.events("guess"):
        if event["about"] == task.name and not board.own.get("guess"):
            board.own["guess"], board.is_edit = {"task": task.name, "said": event["option"]}, False
            board.link.values = posing.settings(board, task, after=True)
    guess = board.own.get("guess")
    if not guess:
        posing.run_veiled(board, task)
        choices = {} if board.pending else posing.options(posing.fact_of(board, task), task)
        asked = posing.question(board, task, with_start=True)
        return posing.banner([asked, posing.guesses(choices, task.name), extra(False)])
    if guess.get("language") != language.get():  # the browser keeps it, to work it out only once
        guess = board.own["guess"] = guess | (posing.work_out(board, task) or {})
    lesson.named(task.lesson)(board)
    posing.compare_as_asked(board, task, guess)
    asked = [
        posing.question(board, task, with_start=False),
        posing.before_and_after(board, task, guess),
    ]
    outcome = "right" in guess and posing.outcome(task, guess, guess["said"])
    return posing.banner(asked, [outcome, extra(True)])


def with_questions(board: Board) -> None:
    """Runs a lab page, with its tab of questions and the one that is open."""
    offered = tasks_of(board.lesson)
    for event in board.events("start-task"):
        put_view_aside(board)
        board.link.set(task=event["task"])
    if board.events("close-task"):
        bring_view_back(board)
    if name := board.link.choice("task", ["", *offered]):
        board.own["guess"] = None
    task = offered.get(name or (board.own.get("guess") or {}).get("task", ""))
    if task is None:
        lesson.named(board.lesson)(board)
    else:
        following = offered.get(dict(pairwise(offered)).get(task.name, ""))
        shown = ask(board, task, lambda guessed: leave(following if guessed else None))
        # Once guessed, the task leaves the link, which can then be changed and shared as usual.
        board.link.set(task=task.name if board.hiding else None)
        if board.hiding:  # these name absent controls, or give the answer away
            board.lead, board.foot = "", Region()
        if board.hiding or board.own.get("guess"):  # the lesson may have put the question away
            board.top = Region([shown, board.top])
    if offered and board.tab("tasks", t("tasks.tab")) and not board.hiding:
        board.more(h("div.cards", [offer(task) for task in offered.values()]))


def leave(following: Task | None) -> Node:
    click = {"event": {"name": "close-task"}}
    close = h("button.quiet", t("tasks.close"), click=click, data_testid="close-task")
    return [following and start_button(t("tasks.next"), following), close]


def offer(task: Task) -> Node:
    return card(h("p", said(task.question)), row(start_button(t("tasks.start"), task)))


def start_button(label: str, task: Task) -> Node:
    start = {"event": {"name": "start-task", "task": task.name}, "scrollTo": ".top"}
    return h("button.primary", label, click=start, data_testid=f"start-{task.name}")
