"""How are neighbours found without measuring every row, and when does that stop working?"""

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import worded
from knn_lab.lessons.search.inside import inside_a_tree
from knn_lab.lessons.search.races import SETTINGS, race_over
from knn_lab.ui import controls


def search(board: Board) -> None:
    chosen = controls.experiment(board, worded("search.experiment", ["tree", *SETTINGS]))
    if chosen == "tree":
        inside_a_tree(board)
    else:
        race_over(board, chosen)


lesson.show("search", search)
