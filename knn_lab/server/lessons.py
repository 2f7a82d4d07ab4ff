"""From a request's name to the lesson that answers it, in its frame."""

from knn_lab.board import Board
from knn_lab.class_file import store
from knn_lab.classroom.around_labs import add_class_tools
from knn_lab.server import start_up
from knn_lab.ui.frame import framed


def run_lesson(board: Board) -> None:
    start_up.prepare()
    framed(board)
    if store.in_use and board.request.lesson != "class":
        add_class_tools(board)
