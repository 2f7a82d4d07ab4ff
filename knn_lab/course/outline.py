"""The steps in order: steps/*.toml, and the teacher's own in the data folder."""

from dataclasses import dataclass, field
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from knn_core.datasets.folders import data_folder
from knn_core.errors import Note
from knn_lab.board import Board
from knn_lab.board.authored import (
    Mistake,
    Saved,
    Words,
    check_among,
    place_of,
    read_tables,
    record,
    stamp,
)
from knn_lab.ui.questions.checking import check_link, check_question
from knn_lab.ui.questions.tasks import tasks_of


@dataclass(frozen=True)
class Chapter:
    title: Words


@dataclass(frozen=True)
class Card:
    """Leads to an experiment."""

    title: Words
    text: Words
    lesson: str
    link: str = ""
    good: bool = True


@dataclass(frozen=True)
class Step:
    name: str
    file: str
    chapter: Words
    title: Words
    text: Words  # may quote a {part} or a {fact} of the lesson
    lesson: str = ""
    link: str = ""
    picture: str = "picture"  # this and the next two name the lesson's parts and controls
    results: list[str] = field(default_factory=list)
    controls: list[str] = field(default_factory=list)
    action: Words = field(default_factory=dict)  # the thing to try
    question: str = ""  # or the one to guess, from the lesson's tasks
    cards: list[Card] = field(default_factory=list)
    after: str = ""  # the step that it follows, if not the one before it in the files


BUILT_IN = stamp(Path(__file__).parent / "steps")


def outline() -> tuple[list[Step], list[Note]]:
    """The steps, and what is wrong in their files. A saved change shows at once."""
    return read_steps(BUILT_IN + stamp(data_folder() / "steps"))


@lru_cache(maxsize=1)
def read_steps(files: tuple[Saved, ...]) -> tuple[list[Step], list[Note]]:
    steps: list[Step] = []
    faults: list[Note] = []
    for path, *_ in files:
        read_tables(path, partial(add, steps, place_of(path), {"en": path.stem}), faults)
    return steps, faults


def add(steps: list[Step], file: str, chapter: Words, name: str, table: Any) -> None:
    if name == "chapter":
        title = record(Chapter, table).title
        chapter.clear()
        chapter.update(title)
        return
    step = record(Step, table, name=name, file=file, chapter=chapter)
    step.cards[:] = [record(Card, card) for card in step.cards]
    names = [other.name for other in steps]
    if name in names:
        raise Mistake("authored_taken")
    needs_lesson = step.question or step.link or step.results or step.controls
    if (needs_lesson and not step.lesson) or not all(card.lesson for card in step.cards):
        raise Mistake("authored_missing_key", key="lesson")
    if step.after:
        check_among("authored_unknown", step.after, names)
    steps.insert(names.index(step.after) + 1 if step.after else len(steps), step)


def check_step(board: Board, step: Step) -> None:
    """Raises for a setting in a teacher's step, or in its question, that cannot be used."""
    if step.file in [place_of(saved.path) for saved in BUILT_IN]:
        return
    if task := tasks_of(step.lesson).get(step.question):
        check_question(board, task)
    elif step.link:
        check_link(board, step.lesson, step.link, step.file, step.name)
