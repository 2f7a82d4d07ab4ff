"""The teacher's bar, and its panels. Names appear only in a panel, and only on request."""

import time
from sqlite3 import Connection
from typing import Any
from uuid import uuid4
from weakref import WeakKeyDictionary

from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, cells, h, note, row, table
from knn_lab.board.visitor import Visitor
from knn_lab.class_file.room import HERE_FOR, count_here
from knn_lab.class_file.store import erase_deleted, rows
from knn_lab.classroom.hand_ins import hand_in_table, handed_in
from knn_lab.classroom.handwriting import unshown_drawings
from knn_lab.classroom.joining import qr_button
from knn_lab.classroom.records import records_csv
from knn_lab.classroom.scenes import ACTIVITIES
from knn_lab.classroom.seat import Seat, alias
from knn_lab.ui.controls import button

connections: WeakKeyDictionary[Visitor, str] = WeakKeyDictionary()


def run_the_class(seat: Seat) -> None:
    """What the teacher has just done to the class as a whole."""
    room = seat.room.id
    hide_names_after_reload(seat.board)

    def door(file: Connection, event: dict[str, Any]) -> None:
        file.execute(
            "UPDATE classes SET door_open = ? WHERE id = ?", [bool(event.get("open")), room]
        )

    def remove(file: Connection, event: dict[str, Any]) -> None:
        sql = "UPDATE students SET removed = ? WHERE class = ? AND id = ?"
        file.execute(sql, [bool(event.get("removed")), room, row_id(event.get("student"))])

    def start(file: Connection, event: dict[str, Any]) -> None:
        file.execute(
            "UPDATE teacher SET class = ?",
            [file.execute("INSERT INTO classes DEFAULT VALUES").lastrowid],
        )

    def start_next(file: Connection, event: dict[str, Any]) -> None:
        if event.get("after", room) == room:  # or this is the second half of a double tap
            start(file, event)

    def reopen(file: Connection, event: dict[str, Any]) -> None:
        file.execute(
            "UPDATE teacher SET class = coalesce((SELECT id FROM classes WHERE id = ?), class)",
            [row_id(event.get("id"))],
        )

    def delete(file: Connection, event: dict[str, Any]) -> None:
        file.execute("DELETE FROM classes WHERE id = ?", [row_id(event.get("id"))])
        if row_id(event.get("id")) == room:
            start(file, event)

    seat.teacher_does("door", door)
    seat.teacher_does("remove-student", remove)
    seat.teacher_does("new-class", start_next)
    seat.teacher_does("reopen-class", reopen)
    if seat.teacher_does("delete-class", delete):
        erase_deleted()


def row_id(sent: object) -> int | None:
    return sent if type(sent) is int and 0 < sent < 2**63 else None


def hide_names_after_reload(board: Board) -> None:
    """The browser keeps `private`, so it is marked with the connection on which it was asked."""
    if asked := board.own.get("private"):
        this = connections.setdefault(board.visitor, uuid4().hex)
        board.own["private"] = this if asked in (True, this) else None


def teachers_bar(seat: Seat) -> Node:
    board, kind = seat.board, seat.room.scene.get("kind", "course")
    scenes = [
        h(
            "button",
            t(f"class.scene_{name}"),
            click={"event": {"name": "scene", "kind": name}},
            aria_pressed=str(name == kind).lower(),
            data_testid=f"scene-{name}",
        )
        for name in ("course", *ACTIVITIES)
    ]
    panels = [
        h(
            "button.quiet",
            t(f"class.panel_{name}"),
            click={"keep": {"panel": name}},
            data_testid=f"panel-{name}",
        )
        for name in PANELS
    ]
    here = h(
        "span", h("strong", count_here(seat.room), data_testid="class-count"), " ", t("class.here")
    )
    join = qr_button(board, t("classroom.join"), "class")
    return h("div.row.desk", here, join, h("div.options", scenes), panels, panel(seat), key="desk")


def panel(seat: Seat) -> Node:
    board = seat.board
    if (name := board.own.get("panel")) not in PANELS:
        return None
    shut = {"keep": {"panel": None, "private": None, "deleting": None}}
    close = h(
        "button",
        t("common.say_close"),
        click=shut,
        aria_keyshortcuts="Escape",
        data_testid="close-panel",
    )
    heading = h("div.row.spread", h("h2", t(f"class.panel_{name}")), close)
    return h("div.panel", h("div.stack", heading, PANELS[name](seat)), role="dialog")


def private_switch(seat: Seat) -> Node:
    """This screen may be the projector, so what students typed is hidden until it is asked for."""
    shown = bool(seat.board.own.get("private"))
    label = t("class.hide_private" if shown else "class.show_private")
    switch = h(
        "button", label, click={"keep": {"private": not shown or None}}, data_testid="show-private"
    )
    return row(switch, note(t("class.private_warning")))


def students(seat: Seat) -> Node:
    names, is_open = bool(seat.board.own.get("private")), seat.room.door_open
    found = rows("SELECT * FROM students WHERE class = ? ORDER BY number", seat.room.id)
    lines = [
        cells(
            alias(one["number"]),
            one["name"] if names else "",
            t(
                "class.removed"
                if one["removed"]
                else "class.is_here"
                if one["seen"] > time.time() - HERE_FOR
                else "class.away"
            ),
            button(
                t("class.let_back" if one["removed"] else "class.remove"),
                "remove-student",
                student=one["id"],
                removed=not one["removed"],
            ),
        )
        for one in found
    ]
    door = button(t("class.close_door" if is_open else "class.open_door"), "door", open=not is_open)
    headings = [t("class.alias_heading"), t("class.name"), t("class.status"), t("class.remove")]
    return [
        row(door, note(t("class.door_is_open" if is_open else "class.door_is_closed"))),
        private_switch(seat),
        table(t("class.panel_students"), headings, lines, "words"),
    ]


def classes(seat: Seat) -> Node:
    sql = """SELECT classes.id, started, count(students.id) AS size FROM classes
        LEFT JOIN students ON class = classes.id GROUP BY classes.id ORDER BY classes.id DESC"""

    def deleting(number: int) -> Node:
        if seat.board.own.get("deleting") == number:
            return button(t("class.delete_for_good"), "delete-class", id=number)
        return h(
            "button",
            t("class.delete"),
            click={"keep": {"deleting": number}},
            data_testid="ask-delete",
        )

    lines = [
        cells(
            one["started"][:16],
            one["size"],
            t("class.is_current")
            if one["id"] == seat.room.id
            else button(t("class.reopen"), "reopen-class", id=one["id"]),
            deleting(one["id"]),
        )
        for one in rows(sql)
    ]
    headings = [t("class.started"), t("class.panel_students"), t("class.status"), t("class.delete")]
    return [
        row(button(t("class.new"), "new-class", after=seat.room.id)),
        table(t("class.panel_classes"), headings, lines, "words"),
    ]


def work(seat: Seat) -> Node:
    if seat.board.events("download-records"):
        seat.board.save("class-records.csv", records_csv(seat))
    count = t("class.hand_in_count", count=len(handed_in(seat)))
    download = row(button(t("class.download_records"), "download-records"), note(count))
    private = bool(seat.board.own.get("private")) and [unshown_drawings(seat), hand_in_table(seat)]
    return [download, private_switch(seat), private]


PANELS = {"students": students, "work": work, "classes": classes}
