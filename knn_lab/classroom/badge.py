"""A student's alias, the name that they may add, and what the teacher receives."""

from sqlite3 import Connection
from typing import Any

from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, h, note, widget
from knn_lab.class_file.room import Student, student_of
from knn_lab.classroom.seat import Seat, alias

LONGEST_NAME = 40


def badge(seat: Seat, student: Student) -> Node:
    def rename(file: Connection, event: dict[str, Any]) -> None:
        name = " ".join(str(event.get("text", "")).split())[:LONGEST_NAME]
        file.execute("UPDATE students SET name = ? WHERE id = ?", [name, student.id])

    if seat.student_does("name", rename):
        student = student_of(seat.room, seat.board.visitor.token) or student
    props = {
        "name": "name",
        "label": t("class.name_label"),
        "send": t("class.save"),
        "longest": LONGEST_NAME,
        "text": student.name,
    }
    who = h("strong", alias(student.number), data_testid="alias")
    summary = h(
        "summary",
        t("class.you_are"),
        " ",
        who,
        " ",
        h("span", student.name or t("class.add_name"), data_testid="own-name"),
    )
    return h(
        "details.badge",
        summary,
        h("div", widget("sentence", "name", props), note(t("class.what_is_sent"))),
        key="badge",
    )
