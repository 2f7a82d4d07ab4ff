"""The class together. The teacher's key makes this the teacher's view; anyone else joins."""

from knn_core import InputError
from knn_lab import lesson
from knn_lab.board import Board, Region
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import h
from knn_lab.class_file import store
from knn_lab.classroom import desk
from knn_lab.classroom.badge import badge
from knn_lab.classroom.scenes import show_scene
from knn_lab.classroom.seat import take_seat
from knn_lab.ui.controls import lesson_link


def together(board: Board) -> None:
    try:
        seat = take_seat(board, join=True) if store.in_use else None
        why_not = t("class.no_class")
    except InputError as error:
        seat, why_not = None, error.translate(language.get())
    if seat is None:
        board.has_tabs = False
        board.top(h("p.notice", why_not, role="alert", data_testid="no-class"))
        board.top(h("p", lesson_link(t("learn.offer"), "learn", {}, "start-course")))
        return

    desk.run_the_class(seat)
    show_scene(seat)
    if not board.event_was_read and not board.needs.waiting and board.events("hand-in"):
        board.notices.append(t("activities.view_changed"))
    bar = badge(seat, seat.student) if seat.student else desk.teachers_bar(seat)
    board.top = Region([bar, board.top])


lesson.show("class", together)
