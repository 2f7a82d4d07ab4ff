"""KNN from zero: a few sentences, one picture and one thing to try, step by step."""

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import h
from knn_lab.course.outline import outline
from knn_lab.course.stage import show_step
from knn_lab.course.way import current_step, place_in_course, presenting, way_on
from knn_lab.ui.questions.alone import ask


def learn(board: Board) -> None:
    steps, faults = outline()
    board.notices += [fault.translate(language.get()) for fault in faults]
    step, present = current_step(board, steps), presenting(board)
    show_step(board, step, ask)
    board.lead = place_in_course(steps, step)
    switch = {"set": {"present": None if present else "1"}}
    label = t("learn.stop_presenting" if present else "learn.present")
    board.foot(
        way_on(
            board, steps, step, h("button.quiet.wide", label, click=switch, data_testid="present")
        )
    )


lesson.show("learn", learn)
