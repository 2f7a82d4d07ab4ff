"""Each phone asks for the ten digits in turn, and the drawings fill a wall on the projector."""

from sqlite3 import Connection, Row
from typing import Any

from knn_core import InputError
from knn_core.digits.drawing import Drawing, from_strokes
from knn_core.digits.training import CLASSES
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, h, note, row, widget
from knn_lab.class_file.room import Student
from knn_lab.class_file.store import rows
from knn_lab.classroom.seat import Seat
from knn_lab.lessons.digits.from_class import as_book_zip, class_handwriting
from knn_lab.lessons.digits.pictures import bits, tile
from knn_lab.lessons.digits.state import pack, unpack
from knn_lab.ui.controls import button, lesson_link

WRITERS_A_PAGE = 30
IN_ROOM = "student IN (SELECT id FROM students WHERE class = ? AND NOT removed)"


def handwriting(seat: Seat) -> None:
    seat.board.has_tabs = False
    seat.board.classes.append("course")
    seat.board.picture(writing(seat, seat.student) if seat.student else wall(seat))


def writing(seat: Seat, student: Student) -> Node:
    """The digit asked for changes only by the student's own tap, and the pad is cleared with it."""
    board = seat.board
    written = on_the_pad(board)

    def send(file: Connection, event: dict[str, Any]) -> None:
        sql = "REPLACE INTO drawings (student, digit, ink) VALUES (?, ?, ?)"  # new, so not shown
        file.execute(sql, [student.id, event["digit"], written and pack(written)])

    for event in board.events("send-digit"):
        if board.own.get("asked") is None or event.get("digit") != board.own["asked"]:
            ask_for(board, board.own.get("asked"))  # a late tap, on an earlier prompt
        elif written is None:
            board.notices.append(t("class.draw_first"))
        elif seat.student_does("send-digit", send):
            ask_for(board, None)
    for event in board.events("write-again"):
        if event.get("digit") in range(CLASSES):
            ask_for(board, event["digit"])

    sent = rows("SELECT * FROM drawings WHERE student = ? ORDER BY digit", student.id)
    if board.own.get("asked") is None:
        missing = set(range(CLASSES)) - {one["digit"] for one in sent}
        board.own["asked"] = min(missing, default=None)
    wanted = board.own["asked"]
    asked = t("class.all_written") if wanted is None else t("class.write", digit=wanted)
    board.top(h("p.step-text", asked, role="status", data_testid="write"))
    board.results(
        h("div.tiles", [sent_tile(one, "write-again") for one in sent]),
        note(t("class.about_writing")),
    )
    if wanted is None:
        return None
    drawing = written if board.own.get("strokes") else None
    words = {key: t(f"digits.pad_{key}") for key in ("label", "hint", "clear")} | {
        "undo": t("common.undo")
    }
    click = {"event": {"name": "send-digit", "digit": wanted}}
    return [
        widget("digit-pad", "pad", {"ink": drawing and bits(drawing.raw), "words": words}, "plain"),
        h(
            "button.primary",
            t("class.send_digit", digit=wanted),
            click=click,
            data_testid="send-digit",
        ),
    ]


def on_the_pad(board: Board) -> Drawing | None:
    """Until a slow reply arrives, the browser adds new strokes to those that were cleared."""
    strokes, cleared = board.own.get("strokes") or [], board.own.get("cleared") or []
    if cleared and strokes[: len(cleared)] == cleared:
        strokes = board.own["strokes"] = strokes[len(cleared) :]
    try:
        return from_strokes(strokes)
    except InputError as error:  # the pad must stay on the page, so that it can be cleared
        board.notices.append(error.translate(language.get()))
        return None


def ask_for(board: Board, digit: int | None) -> None:
    """With no digit, the first one missing is asked for."""
    cleared = board.own.get("strokes") or board.own.get("cleared")
    board.own.update(asked=digit, strokes=[], earlier=None, cleared=cleared)


def sent_tile(drawing: Row, event: str | None) -> Node:
    click = event and {"event": {"name": event, "id": drawing["id"], "digit": drawing["digit"]}}
    return tile(
        unpack(drawing["ink"]).raw,
        drawing["digit"],
        tag="button" if event else "div",
        click=click,
        data_testid="class-drawing",
    )


def wall(seat: Seat) -> Node:
    board, room = seat.board, seat.room.id

    def show(file: Connection, event: dict[str, Any]) -> None:
        file.execute(
            f"UPDATE drawings SET shown = 1 WHERE id <= ? AND {IN_ROOM}", [event.get("up_to"), room]
        )

    seat.teacher_does("show-drawings", show, tell_everyone=False)
    remove_as_asked(seat)
    if board.events("download-class-digits") and (found := class_handwriting()):
        board.save("class-digits.zip", as_book_zip(found))
    waiting, newest = rows(
        f"SELECT count(*), max(id) FROM drawings WHERE NOT shown AND {IN_ROOM}", room
    )[0]
    sql = f"SELECT student, count(*) FROM drawings WHERE shown AND {IN_ROOM} GROUP BY 1 ORDER BY 1"
    counts = {one[0]: one[1] for one in rows(sql, room)}
    writers, shown = list(counts), sum(counts.values())
    pages = range(0, len(writers), WRITERS_A_PAGE)
    first = board.own.get("page") if board.own.get("page") in pages else 0
    columns = {
        writer: place for place, writer in enumerate(writers[first:][:WRITERS_A_PAGE], start=1)
    }
    places = ", ".join("?" * len(columns))
    on_page = rows(f"SELECT * FROM drawings WHERE shown AND student IN ({places})", *columns)
    removing = board.own.get("removing")
    tiles = [
        h(
            "div",
            sent_tile(one, removing and "remove-drawing"),
            style=f"grid-area:{one['digit'] + 1}/{columns[one['student']]}",
            key=str(one["id"]),
        )
        for one in on_page
    ]
    to_show = {"event": {"name": "show-drawings", "up_to": newest}}
    switch = {"keep": {"removing": not removing or None}}
    board.top(
        h(
            "p.step-text",
            t("class.wall", shown=shown, writers=len(writers)),
            data_testid="wall-count",
        ),
        row(
            h(
                "button.primary",
                t("class.show_drawings", count=waiting),
                click=to_show,
                disabled=not waiting,
                data_testid="show-drawings",
            ),
            bool(shown)
            and [
                h(
                    "button",
                    t("class.remove_drawings"),
                    click=switch,
                    aria_pressed=str(bool(removing)).lower(),
                    data_testid="removing",
                ),
                button(t("class.download_digits"), "download-class-digits"),
                lesson_link(t("class.use_digits"), "digits", {"data": "class"}, "use-digits"),
            ],
            len(pages) > 1
            and [
                h(
                    "button",
                    f"{page + 1}–{min(page + WRITERS_A_PAGE, len(writers))}",
                    click={"keep": {"page": page}},
                    aria_pressed=str(page == first).lower(),
                    data_testid="wall-page",
                )
                for page in pages
            ],
        ),
    )
    return h("div.wall", tiles, style=f"--writers:{max(len(columns), 1)}")


def remove_as_asked(seat: Seat) -> None:
    def remove(file: Connection, event: dict[str, Any]) -> None:
        file.execute(
            f"DELETE FROM drawings WHERE id = ? AND {IN_ROOM}", [event.get("id"), seat.room.id]
        )

    seat.teacher_does("remove-drawing", remove)  # its writer is asked for it again later


def unshown_drawings(seat: Seat) -> Node:
    """For the teacher to look through before the room sees them."""
    remove_as_asked(seat)
    sql = f"SELECT * FROM drawings WHERE NOT shown AND {IN_ROOM} ORDER BY id LIMIT 300"
    tiles = [sent_tile(one, "remove-drawing") for one in rows(sql, seat.room.id)]
    return bool(tiles) and [h("h2", t("class.unshown")), h("div.tiles", tiles)]
