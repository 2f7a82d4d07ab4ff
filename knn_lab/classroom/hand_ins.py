"""A student hands in the view on screen with a sentence. Its figures are the server's own."""

import json
from sqlite3 import Connection
from typing import Any

from knn_core import InputError
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, cells, h, note, table, widget
from knn_lab.class_file.room import Student
from knn_lab.class_file.store import rows
from knn_lab.classroom.seat import Seat, alias
from knn_lab.course.stage import COURSE_KEYS
from knn_lab.ui.controls import lesson_link

LONGEST_SENTENCE = 500
MOST_EACH = 30
LONGEST_VIEW = 60_000  # characters
ON_THE_PAD = ("strokes", "picture")
OF_OWN_TABLE = ("data", "k", "w", "p")  # other settings may hold its cells


def hand_in_form(seat: Seat, student: Student, lesson: str) -> Node:
    """After the lesson's run, whose facts are the figures."""
    board = seat.board
    link = {key: text for key, text in board.link.values.items() if key not in COURSE_KEYS}
    if is_private := link.get("data") == "yours":
        link = {key: link[key] for key in OF_OWN_TABLE if key in link}
    step = board.link.values.get("step", "")
    view = json.dumps(
        {"link": link, "own": {key: board.own[key] for key in ON_THE_PAD if board.own.get(key)}}
    )
    figures = json.dumps({name: fact.text for name, fact in board.facts.items()})

    def hand_in(file: Connection, event: dict[str, Any]) -> None:
        sentence = sentence_of(event)
        sql = "SELECT lesson, view, sentence FROM hand_ins WHERE student = ?"
        earlier = [tuple(one) for one in file.execute(sql, [student.id])]
        if (lesson, view, sentence) in earlier:
            return  # a second tap, while the first was on its way
        if (
            len(earlier) >= MOST_EACH
            or len(view) > LONGEST_VIEW
            or len(sentence) > LONGEST_SENTENCE
        ):
            raise InputError("class_hand_in_limit", most=MOST_EACH, longest=LONGEST_SENTENCE)
        sql = """INSERT INTO hand_ins (student, lesson, view, sentence, figures)
            VALUES (?, ?, ?, ?, ?)"""
        file.execute(sql, [student.id, lesson, view, sentence, figures])

    if board.hiding:
        return None
    for event in [] if board.pending else board.events("hand-in"):  # it waits for the figures
        if event.get("about", step) != step:
            board.notices.append(t("activities.view_changed"))
        elif not sentence_of(event):
            board.notices.append(t("activities.needs_sentence"))
        elif seat.student_does("hand-in", hand_in):
            board.notices.append(t("class.handed_in"))
    count = rows("SELECT count(*) FROM hand_ins WHERE student = ?", student.id)[0][0]
    props = {
        "name": "hand-in",
        "label": t("class.sentence"),
        "send": t("class.hand_in"),
        "longest": LONGEST_SENTENCE,
        "text": "",
        "about": step,
        "sent": count,
    }
    about = t("class.hand_in_private" if is_private else "class.hand_in_sends")
    form = h("div", widget("sentence", "hand-in", props), note(about))
    summary = h(
        "summary", t("class.hand_in_view"), count > 0 and f" (✓ {count})", data_testid="hand-in"
    )
    return h("details.hand-in", summary, form, key="hand-in")


def sentence_of(event: dict[str, Any]) -> str:
    """Half an emoji, cut by the field's limit, cannot be stored."""
    return str(event.get("text", "")).encode(errors="replace").decode().strip()


def handed_in(seat: Seat) -> list[Any]:
    sql = """SELECT number, name, at, lesson, view, sentence, figures FROM hand_ins
        JOIN students ON students.id = student WHERE class = ? AND NOT removed
        ORDER BY hand_ins.id"""
    return rows(sql, seat.room.id)


def figures_text(figures: str) -> str:
    """A line for each."""
    facts = json.loads(figures).items()
    return "\n".join(f"{t(f'activities.fact_{name}')}: {text}" for name, text in facts)


def hand_in_table(seat: Seat) -> Node:
    def opener(lesson: str, view: dict[str, Any]) -> Node:
        if view["link"].get("data") == "yours":
            return note(t("class.own_table"))
        return lesson_link(t(f"{lesson}.menu"), lesson, view["link"], "open-hand-in", view["own"])

    lines = [
        cells(
            alias(one["number"]),
            one["name"],
            one["sentence"],
            h("div.figures", figures_text(one["figures"])),
            opener(one["lesson"], json.loads(one["view"])),
        )
        for one in reversed(handed_in(seat)[-300:])
    ]
    headings = [
        t(f"class.{key}") for key in ("alias_heading", "name", "sentence", "figures", "view")
    ]
    return table(t("class.panel_work"), headings, lines, "words")
