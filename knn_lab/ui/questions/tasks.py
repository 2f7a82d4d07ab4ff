"""Questions are data: tasks/<lesson>.toml, and the teacher's own in the data folder."""

from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from knn_core.datasets.folders import data_folder
from knn_core.errors import Note
from knn_lab.board.authored import (
    PLACEHOLDER,
    Mistake,
    Saved,
    Words,
    check_among,
    lesson_named,
    place_of,
    read_tables,
    record,
    stamp,
)
from knn_lab.paths import PACKAGE


@dataclass(frozen=True)
class Task:
    name: str
    lesson: str
    file: str
    link: str  # the state that it sets up
    fact: str  # what it asks about
    question: Words
    explanation: Words  # may quote {before} and {after}
    then: str = ""  # the change to predict, if any
    picture: str = "picture"  # the part that stands under the question; "" for none
    luck: bool = False  # no reasoning settles it, so no guess is marked wrong


BUILT_IN = stamp(PACKAGE / "tasks")


def tasks_of(lesson: str) -> dict[str, Task]:
    return all_tasks()[0].get(lesson, {})


def all_tasks() -> tuple[dict[str, dict[str, Task]], dict[str, list[Note]]]:
    """By lesson, the questions and what is wrong in their files. A saved change shows at once."""
    return read_tasks(BUILT_IN + stamp(data_folder() / "questions"))


@lru_cache(maxsize=1)
def read_tasks(
    files: tuple[Saved, ...],
) -> tuple[dict[str, dict[str, Task]], dict[str, list[Note]]]:
    """A file that names no lesson has its fault under ""."""
    tasks: dict[str, dict[str, Task]] = {}
    faults: dict[str, list[Note]] = {"": []}
    for path, *_ in files:
        try:
            lesson = lesson_named(path.name.partition(".")[0])
        except Mistake as mistake:
            faults[""].append(Note("authored_no_lesson", file=place_of(path), **mistake.details))
            continue
        make = partial(task_from, lesson, place_of(path))
        read = read_tables(path, make, faults.setdefault(lesson, []))
        tasks.setdefault(lesson, {}).update(read)
    return tasks, faults


def task_from(lesson: str, file: str, name: str, table: Any) -> Task:
    task = record(Task, table, name=name, lesson=lesson, file=file)
    for quoted in PLACEHOLDER.findall(" ".join(task.explanation.values())):
        check_among("authored_unknown_quote", quoted, ("before", "after"))
    return task
