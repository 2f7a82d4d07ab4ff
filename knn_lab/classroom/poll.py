"""Ask the room: the count of answers, then the tally, then the outcome, as the teacher chooses."""

from collections.abc import Mapping
from sqlite3 import Connection
from typing import Any

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, h, note
from knn_lab.class_file.room import count_here
from knn_lab.class_file.store import rows
from knn_lab.classroom.seat import Seat
from knn_lab.course.way import ONWARD
from knn_lab.ui.questions import posing
from knn_lab.ui.questions.tasks import Task

COUNTING, TALLY, OUTCOME = range(3)
PHASE = "SELECT coalesce(max(phase), 0) FROM polls WHERE class = ? AND poll = ?"


def poll_name(task: Task) -> str:
    return f"{task.lesson}:{task.name}"


def ask_the_room(seat: Seat, board: Board, task: Task, is_asked: bool = True) -> Node:
    """Runs the task's lesson, veiled until the outcome. Gives the question's card.

    A student may wander to a question that the teacher is not asking. It stays veiled.
    """
    poll, room = poll_name(task), seat.room.id

    def reveal(file: Connection, event: dict[str, Any]) -> None:
        if event.get("about") == poll and event.get("phase") in (TALLY, OUTCOME):
            sql = (
                "INSERT INTO polls VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET phase = max(phase, ?)"
            )
            file.execute(sql, [room, poll, event["phase"], event["phase"]])

    seat.teacher_does("reveal", reveal)
    phase = rows(PHASE, room, poll)[0][0]
    if phase == OUTCOME:
        return revealed(seat, board, task)
    board.own["revealed"] = None
    posing.run_veiled(board, task)
    asked = posing.question(board, task, with_start=True)
    if board.pending:
        return posing.banner(asked)
    if not is_asked:
        return posing.banner(asked, note(t("class.not_asked")))
    options = posing.options(posing.fact_of(board, task), task)
    if seat.teaches:
        shown = tally(seat, poll, options) if phase == TALLY else note(" · ".join(options.values()))
        return posing.banner([asked, count(seat, poll), reveal_button(poll, phase + 1)], shown)
    take_vote(seat, poll, options)
    mine = vote_of(seat, poll)
    status = note(t("class.can_change" if mine else "class.one_vote"))
    return posing.banner([asked, posing.guesses(options, poll, mine)], status)


def take_vote(seat: Seat, poll: str, options: Mapping[str, str]) -> None:
    def vote(file: Connection, event: dict[str, Any]) -> None:
        is_open = file.execute(PHASE, [seat.room.id, poll]).fetchone()[0] < OUTCOME
        if seat.student and is_open and event.get("option") in [*options]:
            chosen = event["option"], options[event["option"]]
            file.execute("REPLACE INTO votes VALUES (?, ?, ?, ?)", [seat.student.id, poll, *chosen])
        else:
            seat.board.notices.append(t("class.too_late"))

    if (seat.board.event or {}).get("about") == poll:
        seat.student_does("guess", vote)


def refuse_late_vote(seat: Seat) -> None:
    """One that no question has taken. It may be a repeat of one that was counted in time."""
    board = seat.board
    if not board.event_was_read and board.events("guess") and not seat.has_stored("guess"):
        board.notices.append(t("class.too_late"))


def revealed(seat: Seat, board: Board, task: Task) -> Node:
    poll, found = poll_name(task), board.own.get("revealed")
    if found is None:
        found, board.link.values = {}, posing.settings(board, task, after=True)
    if found.get("language") != language.get():
        found = posing.work_out(board, task) or {}
    board.own["revealed"] = found
    lesson.named(task.lesson)(board)
    posing.compare_as_asked(board, task, found)
    asked = [
        posing.question(board, task, with_start=False),
        posing.before_and_after(board, task, found),
    ]
    if not found:
        return posing.banner(asked)
    outcome = posing.outcome(task, found, vote_of(seat, poll))
    return posing.banner([asked, count(seat, poll)], [outcome, tally(seat, poll, found["options"])])


def vote_of(seat: Seat, poll: str) -> str | None:
    sql = "SELECT option FROM votes WHERE student = ? AND poll = ?"
    return next((found[0] for found in rows(sql, seat.student and seat.student.id, poll)), None)


def votes(seat: Seat, poll: str) -> dict[str, int]:
    sql = """SELECT option, count(*) FROM votes JOIN students ON id = student
        WHERE class = ? AND poll = ? AND NOT removed GROUP BY option"""
    return {found[0]: found[1] for found in rows(sql, seat.room.id, poll)}


def count(seat: Seat, poll: str) -> Node:
    if not seat.teaches:
        return None
    answers = h("strong", sum(votes(seat, poll).values()), data_testid="poll-count")
    return h("span.answers", answers, " ", t("class.answers", here=count_here(seat.room)))


def tally(seat: Seat, poll: str, options: Mapping[str, str]) -> Node:
    counts = votes(seat, poll)
    most = max(counts.values(), default=1)
    bars = [
        [
            h("span", label),
            h("div.bar", style=f"width:{counts.get(option, 0) / most:.0%}"),
            h("span", counts.get(option, 0)),
        ]
        for option, label in options.items()
    ]
    return h("div.bars.poll", bars, data_testid="poll-tally")


def reveal_button(poll: str, phase: int) -> Node:
    click = {"event": {"name": "reveal", "about": poll, "phase": phase}}
    label = t("class.show_tally" if phase == TALLY else "class.show_outcome")
    return h("button.primary", label, click=click, aria_keyshortcuts=ONWARD, data_testid="reveal")
