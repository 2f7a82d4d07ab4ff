"""From a request's name to the lesson that answers it, in its frame."""

from knn_lab.board import Board
from knn_lab.server import classroom, start_up
from knn_lab.ui.frame import framed


def run_lesson(board: Board) -> None:
    start_up.prepare()
    framed(board)
    if classroom.is_open():
        classroom.join_button(board)
