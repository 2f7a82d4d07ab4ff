"""What is KNN good at, and what breaks it?"""

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import worded
from knn_lab.lessons.limits.cost import prediction_cost
from knn_lab.lessons.limits.dimensions import closing_distances, noise_columns
from knn_lab.lessons.limits.imbalance import rare_class
from knn_lab.lessons.limits.labels import wrong_labels
from knn_lab.lessons.limits.strengths import more_rows, odd_shapes
from knn_lab.lessons.limits.units import other_units
from knn_lab.ui import controls

EXPERIMENTS = {
    "shapes": odd_shapes,
    "rows": more_rows,
    "labels": wrong_labels,
    "units": other_units,
    "imbalance": rare_class,
    "noise": noise_columns,
    "distances": closing_distances,
    "cost": prediction_cost,
}


def limits(board: Board) -> None:
    chosen = controls.experiment(board, worded("limits.experiment", EXPERIMENTS))
    EXPERIMENTS[chosen](board)


lesson.show("limits", limits)
