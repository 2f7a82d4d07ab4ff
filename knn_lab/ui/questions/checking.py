"""A teacher's mistakes, said where they matter. Some show only once the lesson has run."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import parse_qsl

from knn_core import InputError
from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import language
from knn_lab.paths import LABS
from knn_lab.ui.questions import posing
from knn_lab.ui.questions.tasks import Task, all_tasks, tasks_of


class Watched(dict[str, str]):
    """Settings that remember which of them were asked for."""

    def __init__(self, values: Mapping[str, str]) -> None:
        super().__init__(values)
        self.asked: set[object] = {"tab"}

    def __contains__(self, key: object) -> bool:
        self.asked.add(key)
        return super().__contains__(key)

    def get(self, key: str, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401


def name_faulty_questions(board: Board) -> None:
    """A lab page names only its own file's. The course, where teachers look, names them all."""
    faults = all_tasks()[1]
    about = [board.lesson] if board.lesson in LABS else list(faults)
    about += [""] * (board.open_tab == "tasks")
    board.notices += [f.translate(language.get()) for name in about for f in faults.get(name, ())]


def refuse_faulty_question(board: Board) -> None:
    """A teacher's question that cannot be asked is named, and the page opens without it."""
    event = board.event if board.event and board.event["name"] == "start-task" else None
    name = event["task"] if event else board.link.values.get("task", "")
    task = tasks_of(board.lesson).get(name)
    if task is None or not task.file.startswith("questions/"):
        return
    try:
        check_question(board, task)
    except InputError as error:
        board.notices.append(error.translate(language.get()))
        board.link.set(task=None)
        if event:
            board.event = None


def check_question(board: Board, task: Task) -> None:
    for after, link in enumerate([task.link, task.then][: 1 + bool(task.then)]):
        settings = posing.settings(board, task, bool(after))
        unseen = check_link(board, task.lesson, link, task.file, task.name, settings)
        if not board.pending:
            posing.fact_of(unseen, task)
            if task.picture and not after:
                unseen.part_named(task.picture, task.file, task.name)


def check_link(
    board: Board, name: str, link: str, file: str, table: str, rest: Mapping[str, str] | None = None
) -> Board:
    """Runs the lesson unseen, to raise for a setting that it refuses or never reads."""
    written = dict(parse_qsl(link))
    unseen = board.unseen(name, {})
    unseen.link.values = watched = Watched({**(rest or {}), **written})
    lesson.named(name)(unseen)
    for key, text in written.items():
        place = {"file": file, "table": table, "setting": f"{key}={text}"}
        if key in unseen.link.refused:
            raise InputError("authored_refused", **place)
        if key not in watched.asked and unseen.link.values is watched and not board.pending:
            known = ", ".join(sorted(map(str, watched.asked)))
            raise InputError("authored_unused", known=known, **place)
    return unseen
