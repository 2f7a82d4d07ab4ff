"""What the other pages gain while a class runs."""

from sqlite3 import Connection
from typing import Any

from knn_core import InputError
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import h, note, row
from knn_lab.classroom.hand_ins import hand_in_form
from knn_lab.classroom.joining import qr_button
from knn_lab.classroom.seat import Seat, take_seat
from knn_lab.paths import LABS, url_path
from knn_lab.ui.controls import button, lesson_link


def add_class_tools(board: Board) -> None:
    """After the page's run."""
    try:
        seat = take_seat(board, join=False)
    except InputError:
        return  # /class says what is wrong, and the lessons go on
    if seat is None:
        board.heading(qr_button(board, t("classroom.join"), "class"))
        return
    if seat.teaches and board.lesson in LABS:
        send_to_everyone(seat)
    elif seat.student and board.lesson in LABS:
        board.foot(hand_in_form(seat, seat.student, board.lesson))
    board.heading(lesson_link(t("class.back_to_class"), "class", {}, "back-to-class"))


def send_to_everyone(seat: Seat) -> None:
    board, link = seat.board, dict(seat.board.link.values)

    if link.get("data") == "yours":
        hand_out(seat, link)
        return

    def send(file: Connection, event: dict[str, Any]) -> None:
        seat.set_scene(file, kind="view", id=board.action[:8], lesson=board.lesson, link=link)

    if seat.teacher_does("send-view", send):
        board.notices.append(t("class.view_sent"))
    label = t("class.ask_everyone" if board.hiding else "class.send_view")
    code = qr_button(board, t("class.qr_of_view"), url_path(board.lesson), link)
    board.heading(button(label, "send-view"), code)


def hand_out(seat: Seat, link: dict[str, str]) -> None:
    """The teacher's upload is private until they have read what sharing it means, and agreed."""
    board, sent = seat.board, seat.board.carried.get("table")
    if board.lesson != "your_data" or not sent or board.pending:
        return
    if (table := board.upload(sent)) is None:
        return

    def share(file: Connection, event: dict[str, Any]) -> None:
        values = [seat.room.id, sent["id"], sent["name"], table.data]
        file.execute("REPLACE INTO handouts VALUES (?, ?, ?, ?)", values)
        view = link | {"data": "class"}
        seat.set_scene(file, kind="view", id=board.action[:8], lesson="your_data", link=view)

    if seat.teacher_does("hand-out", share):
        board.notices.append(t("class.view_sent"))
    summary = h("summary", t("class.hand_out"), data_testid="hand-out-table")
    agree = h(
        "div", note(t("class.hand_out_means")), row(button(t("class.hand_out_yes"), "hand-out"))
    )
    board.top(h("details", summary, agree, key=f"hand-out-{sent['id']}"))
