"""What surrounds every lesson: its heading, the language, its questions and the reference."""

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import LANGUAGES, language, t, worded
from knn_lab.board.nodes import Node, h, widget
from knn_lab.board.recovery import clear_if_asked, shared_computer
from knn_lab.paths import LABS
from knn_lab.ui.questions.alone import with_questions
from knn_lab.ui.questions.checking import name_faulty_questions, refuse_faulty_question
from knn_lab.ui.views.parameters import parameter_tab


def framed(board: Board) -> None:
    clear_if_asked(board)
    board.title, board.lead = t(f"{board.lesson}.title"), t(f"{board.lesson}.lead")
    name_faulty_questions(board)
    title = board.heading.slot()
    try:
        if board.lesson in LABS:
            refuse_faulty_question(board)
            with_questions(board)
            parameter_tab(board)
        else:
            lesson.named(board.lesson)(board)
    finally:
        title(h("div.lesson-heading", h("h1", board.title), h("p", board.lead)), language_switch())
        title(not board.hiding and save_picture(board))
        board.foot(bool(board.kept or board.carried) and shared_computer())


def save_picture(board: Board) -> Node:
    words = worded("picture.say", ("open", "save", "hold", "none", "close"))
    name = f"knn-lab-{board.link.values.get('step', board.lesson)}"
    return widget("save-picture", "save", {"words": words, "title": board.title, "name": name})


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
