"""The dating table's classes and columns, in the visitor's language."""

from knn_core.datasets.dating import CLASSES, COLUMNS, NUMBERED_CLASSES
from knn_lab.board.i18n import t
from knn_lab.ui.views.class_order import RankedNames


def rating_names() -> list[str]:
    least_to_most = map(CLASSES.index, NUMBERED_CLASSES.values())
    return RankedNames((t(f"dating.{rating}") for rating in CLASSES), least_to_most)


def column_names() -> list[str]:
    return [t(f"dating.{column}") for column in COLUMNS]
