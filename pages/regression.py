"""KNN predicts numbers too: the neighbours' mean takes the place of their vote."""

from knn_lab import controls, lesson
from knn_lab.board import Board
from knn_lab.i18n import worded
from knn_lab.lessons.regression.curve import fitted_curve
from knn_lab.lessons.regression.table import real_table

EXPERIMENTS = {"curve": fitted_curve, "table": real_table}


def regression(board: Board) -> None:
    chosen = controls.experiment(board, worded("regression.experiment", EXPERIMENTS))
    EXPERIMENTS[chosen](board)


lesson.show("regression", regression)
