"""KNN from zero: a few sentences, one picture and one thing to try, step by step."""

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import language
from knn_lab.course.outline import outline
from knn_lab.course.stage import show_step
from knn_lab.course.way import current_step, place_in_course, present_button, presenting, way_on
from knn_lab.ui.questions.alone import ask


def learn(board: Board) -> None:
    steps, faults = outline()
    board.notices += [fault.translate(language.get()) for fault in faults]
    step = current_step(board, steps)
    show_step(board, step, ask)
    presenting(board)
    board.lead = place_in_course(steps, step)
    board.foot(way_on(board, steps, step, present_button(board)))


lesson.show("learn", learn)
