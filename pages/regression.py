"""KNN predicts numbers too: the neighbours' mean takes the place of their vote."""

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import worded
from knn_lab.lessons.regression.curve import fitted_curve
from knn_lab.lessons.regression.table import real_table
from knn_lab.ui import controls

EXPERIMENTS = {"curve": fitted_curve, "table": real_table}


def regression(board: Board) -> None:
    chosen = controls.experiment(board, worded("regression.experiment", EXPERIMENTS))
    EXPERIMENTS[chosen](board)


lesson.show("regression", regression)
