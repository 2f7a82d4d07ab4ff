"""What the class is looking at: a step of the course, a view from a lab, or an activity."""

from functools import partial
from sqlite3 import Connection
from typing import Any

from knn_core import InputError
from knn_lab import lesson
from knn_lab.board import Region
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import h
from knn_lab.classroom.hand_ins import hand_in_form
from knn_lab.classroom.handwriting import handwriting
from knn_lab.classroom.luck import everyones_luck
from knn_lab.classroom.poll import ask_the_room, refuse_late_vote
from knn_lab.classroom.seat import Seat
from knn_lab.course import way
from knn_lab.course.outline import outline
from knn_lab.course.stage import COURSE_KEYS, show_step
from knn_lab.ui.questions.tasks import tasks_of

ACTIVITIES = {"handwriting": handwriting, "luck": everyones_luck}


def show_scene(seat: Seat) -> None:
    board = seat.board

    def choose(file: Connection, event: dict[str, Any]) -> None:
        if event.get("kind") in ["course", *ACTIVITIES]:
            seat.set_scene(file, kind=event["kind"])

    leave_other_class(seat)
    seat.teacher_does("scene", choose)
    if board.events("follow"):
        board.own["wandering"], board.is_edit = None, False
    kind = "course" if board.own.get("wandering") else seat.room.scene.get("kind", "course")
    try:
        if kind in ACTIVITIES:
            way.turn_to(board, f"class-{kind}")
            board.title, board.lead = t(f"class.scene_{kind}"), ""
            ACTIVITIES[kind](seat)
        elif kind == "view":
            sent_view(seat)
        else:
            course(seat)
    except InputError as error:  # the teacher's bar must still be drawn, to lead away from here
        board.notices.append(error.translate(language.get()))
    if not board.needs.waiting:
        refuse_late_vote(seat)
    way.presenting(board)


def leave_other_class(seat: Seat) -> None:
    """Nothing that a browser holds from one class, or has yet to send, belongs in the next."""
    board = seat.board
    if board.own.get("class", seat.room.id) != seat.room.id:
        refuse_late_vote(seat)
        board.event, board.is_edit = None, False
        board.link.values = {
            key: text for key, text in board.link.values.items() if key == "present"
        }
        board.own = {"panel": board.own.get("panel")}
    board.own["class"] = seat.room.id


def course(seat: Seat) -> None:
    board, steps = seat.board, outline()[0]
    names = [step.name for step in steps]

    def place_of(name: object) -> int:
        return names.index(name) if name in names else 0

    def lead_on(file: Connection, event: dict[str, Any]) -> None:
        place = way.moved(board, names, place_of(seat.room.scene.get("step")))
        seat.set_scene(file, kind="course", step=names[place])

    seat.teacher_does("step", lead_on)
    place = teachers = place_of(seat.room.scene.get("step"))
    if not seat.teaches:
        away = board.own.get("wandering")
        place = way.moved(board, names, place_of(away) if away else teachers)
    together = place == teachers and seat.room.scene.get("kind", "course") == "course"
    board.own["wandering"] = None
    way.turn_to(board, names[place])
    board.own["wandering"] = None if together else names[place]

    step = steps[place]
    show_step(board, step, partial(ask_the_room, seat, is_asked=together))
    board.lead = way.place_in_course(steps, step)
    if seat.student and step.lesson:
        board.results(not board.hiding and hand_in_form(seat, seat.student, step.lesson))
    present = seat.teaches and way.present_button(board)
    board.foot(way.way_on(board, steps, step, present, polling=board.hiding))
    if not together:
        follow = {"event": {"name": "follow"}}
        board.top = Region(
            [h("button.primary", t("class.follow"), click=follow, data_testid="follow"), board.top]
        )


def sent_view(seat: Seat) -> None:
    board, scene = seat.board, seat.room.scene
    way.turn_to(board, f"view-{scene['id']}")
    ours = {key: board.link.values.pop(key, None) for key in COURSE_KEYS}
    if not board.own.get("opened"):
        board.link.values, board.own["opened"] = dict(scene["link"]), True
    board.lesson = scene["lesson"]
    board.title, board.lead = t(f"{board.lesson}.title"), t("class.sent_view")
    try:
        if task := tasks_of(board.lesson).get(scene["link"].get("task", "")):
            asked = ask_the_room(seat, board, task)
            board.top = Region([asked, board.top])
        else:
            lesson.named(board.lesson)(board)
    finally:
        board.link.set(**ours)
    if board.hiding:  # a lesson's foot may give the answer away
        board.foot = Region()
    elif seat.student:
        board.foot(hand_in_form(seat, seat.student, board.lesson))
