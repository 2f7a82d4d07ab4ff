"""Questions are data: tasks/<lesson>.toml, and the teacher's own in the data folder."""

from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from knn_core.datasets.folders import data_folder
from knn_core.errors import Note
from knn_lab.board.authored import Words, read_tables, record, stamp
from knn_lab.paths import LESSONS, PACKAGE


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


def all_tasks() -> tuple[dict[str, dict[str, Task]], list[Note]]:
    """By lesson, and what is wrong in their files. A saved change shows at once."""
    return read_tasks(BUILT_IN + stamp(data_folder() / "questions"))


@lru_cache(maxsize=1)
def read_tasks(
    files: tuple[tuple[Path, int], ...],
) -> tuple[dict[str, dict[str, Task]], list[Note]]:
    tasks: dict[str, dict[str, Task]] = {}
    faults: list[Note] = []
    for path, _ in files:
        lesson = path.stem.lower().replace("-", "_")

        def make(name: str, table: Any, lesson: str = lesson, file: str = path.name) -> Task:
            return record(Task, table, name=name, lesson=lesson, file=file)

        if lesson in LESSONS:
            tasks.setdefault(lesson, {}).update(read_tables(path, make, faults))
        else:
            place = {"file": path.name, "table": "…", "key": path.stem}
            faults.append(Note("authored_unknown", known=", ".join(LESSONS), **place))
    return tasks, faults
