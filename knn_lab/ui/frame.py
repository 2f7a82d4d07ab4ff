"""What surrounds every lesson: its heading, the language, its questions and the reference."""

from knn_lab.board import Board
from knn_lab.board.i18n import LANGUAGES, language, t
from knn_lab.board.nodes import Node, h
from knn_lab.board.recovery import clear_if_asked, shared_computer
from knn_lab.board.respond import Lesson
from knn_lab.ui.questions import guess_first
from knn_lab.ui.views.parameters import parameter_tab


def framed(lesson: Lesson, board: Board) -> None:
    heading(board)
    clear_if_asked(board)
    board.foot(bool(board.kept or board.carried) and shared_computer())
    with guess_first(board, lesson):
        lesson(board)
    parameter_tab(board)


def heading(board: Board) -> None:
    title = h(
        "div.lesson-heading", h("h1", t(f"{board.lesson}.title")), h("p", t(f"{board.lesson}.lead"))
    )
    board.heading(title, language_switch())


def language_switch() -> Node:
    buttons = [
        h(
            "button",
            name,
            click={"language": code},
            aria_pressed=str(code == language.get()).lower(),
        )
        for code, name in LANGUAGES.items()
    ]
    return h("div.options.languages", buttons, role="group", aria_label="Language 语言")
