"""The class that is open now, and who is in it."""

import json
import time
from dataclasses import dataclass
from typing import Any

from knn_core import InputError
from knn_lab.class_file.store import rows, transaction

MOST_STUDENTS = 1000
HERE_FOR = 15  # seconds after a worker last saw a student's tab open


@dataclass(frozen=True)
class Room:
    id: int
    door_open: bool
    scene: dict[str, Any]


@dataclass(frozen=True)
class Student:
    id: int
    number: int
    name: str
    removed: bool


def current_room() -> Room:
    [found] = rows("SELECT id, door_open, scene FROM classes JOIN teacher ON id = class")
    return Room(found["id"], bool(found["door_open"]), json.loads(found["scene"]))


def student_of(room: Room, token: str) -> Student | None:
    sql = "SELECT id, number, name, removed FROM students WHERE class = ? AND token = ?"
    return next((Student(*found) for found in rows(sql, room.id, token)), None)


def enter(room: Room, token: str) -> Student:
    student = student_of(room, token)
    if student is None and room.door_open:
        with transaction() as file:
            file.execute(
                """INSERT OR IGNORE INTO students (class, token, number, seen)
                SELECT :room, :token, count(*) + 1, :now FROM students WHERE class = :room
                HAVING count(*) < :most""",
                {"room": room.id, "token": token, "now": time.time(), "most": MOST_STUDENTS},
            )
        student = student_of(room, token)
    if student is None:
        raise InputError(
            "class_full" if room.door_open else "class_door_closed", limit=MOST_STUDENTS
        )
    if student.removed:
        raise InputError("class_removed")
    return student


def unseat(room: Room, token: str) -> None:
    """For a browser that joined before it was given the key. Its work stays, but it is not here."""
    if student := student_of(room, token):
        with transaction() as file:
            file.execute("UPDATE students SET token = id, seen = 0 WHERE id = ?", [student.id])


def count_here(room: Room) -> int:
    sql = "SELECT count(*) FROM students WHERE class = ? AND NOT removed AND seen > ?"
    return int(rows(sql, room.id, time.time() - HERE_FOR)[0][0])


def note_presence(here: set[str], gone: set[str]) -> None:
    times = [(time.time(), token) for token in here] + [(0, token) for token in gone]
    sql = "UPDATE students SET seen = ? WHERE class = (SELECT class FROM teacher) AND token = ?"
    with transaction() as file:
        file.executemany(sql, times)
