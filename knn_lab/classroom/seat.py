"""Who is asking: the teacher, by the key, or a student. Every change to the class starts here."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from hashlib import sha256
from sqlite3 import Connection
from typing import Any

from cachetools import TTLCache

from knn_core import InputError
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.class_file import news, store
from knn_lab.class_file.room import Room, Student, current_room, enter, student_of, unseat

MOST_CHANGES, IN_SECONDS = 40, 10  # for each student

Change = Callable[[Connection, dict[str, Any]], object]  # takes the file and the event

recent: TTLCache[tuple[int, int], int] = TTLCache(10_000, IN_SECONDS)


@dataclass
class Seat:
    board: Board
    room: Room
    student: Student | None  # None for the teacher

    @property
    def teaches(self) -> bool:
        return self.student is None

    def teacher_does(self, event: str, change: Change, tell_everyone: bool = True) -> bool:
        """Applies the event of this name, once, if it is the teacher's."""

        def and_tell(file: Connection, details: dict[str, Any]) -> None:
            self.room = current_room()  # the teacher's other tab may just have changed it
            change(file, details)
            file.execute("UPDATE classes SET version = version + ?", [tell_everyone])

        done = self.teaches and self.apply(event, and_tell)
        self.room = current_room() if done else self.room
        return done

    def student_does(self, event: str, change: Change) -> bool:
        """Applies the event of this name, once, if it is a student's."""

        def within_limit(file: Connection, details: dict[str, Any]) -> None:
            key = self.student.id if self.student else 0, int(time.monotonic() // IN_SECONDS)
            recent[key] = count = recent.get(key, 0) + 1
            if count > MOST_CHANGES:
                raise InputError("class_too_fast")
            change(file, details)

        return not self.teaches and self.apply(event, within_limit)

    def apply(self, event: str, change: Change) -> bool:
        """True if it is stored, now or earlier. Otherwise the page says why not."""
        for details in self.board.events(event):
            self.board.is_edit = False
            try:
                with store.transaction() as file:
                    if store.is_first_time(file, self.receipt(event)):
                        change(file, details)
                return True
            except InputError as error:
                self.board.notices.append(error.translate(language.get()))
        return False

    def receipt(self, event: str) -> str:
        """Names this browser's action, in a fixed size whatever the browser sent."""
        return sha256(
            ascii((self.board.visitor.token, self.board.action, event)).encode()
        ).hexdigest()[:32]

    def has_stored(self, event: str) -> bool:
        return bool(store.rows("SELECT 1 FROM applied WHERE action = ?", self.receipt(event)))

    def set_scene(self, file: Connection, **scene: object) -> None:
        """The step at which the course stands outlasts other scenes."""
        text = json.dumps({"step": self.room.scene.get("step")} | scene)
        file.execute("UPDATE classes SET scene = ? WHERE id = ?", [text, self.room.id])


def take_seat(board: Board, join: bool) -> Seat | None:
    """None for a visitor who has not joined, unless they now `join`."""
    if join:
        board.watch(news.for_everyone.next)
    teaches = store.is_teachers(board.visitor.key)
    if teaches and join:
        board.watch(news.for_teacher.next)
    room = current_room()
    if teaches:
        unseat(room, board.visitor.token)
        return Seat(board, room, None)
    student = (enter if join else student_of)(room, board.visitor.token)
    return Seat(board, room, student) if student and not student.removed else None


def alias(number: int) -> str:
    """A different one for each student of a class."""
    kinds, animals = (t(f"class.{words}").split(", ") for words in ("alias_kinds", "alias_animals"))
    rounds, place = divmod(number - 1, len(kinds) * len(animals))
    name = t("class.alias", kind=kinds[place % len(kinds)], animal=animals[place % len(animals)])
    return f"{name} {rounds + 1}" if rounds else name
