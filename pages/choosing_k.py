"""Which k is best, and how would we know?"""

from contextlib import suppress

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import worded
from knn_lab.lessons.choosing_k.heat_maps import heat_maps
from knn_lab.lessons.choosing_k.luck import luck
from knn_lab.lessons.choosing_k.sealed import sealed_test
from knn_lab.lessons.choosing_k.study import choose_study
from knn_lab.lessons.choosing_k.sweep import sweep_k
from knn_lab.lessons.your_data.work import NotReady
from knn_lab.ui import controls

EXPERIMENTS = {"sweep": sweep_k, "grid": heat_maps, "sealed": sealed_test, "luck": luck}


def choosing_k(board: Board) -> None:
    chosen = controls.experiment(board, worded("choosing_k.experiment", EXPERIMENTS))
    with suppress(NotReady):  # the visitor's own table may still be on its way
        EXPERIMENTS[chosen](board, *choose_study(board))


lesson.show("choosing_k", choosing_k)
