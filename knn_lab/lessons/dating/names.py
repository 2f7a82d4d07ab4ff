"""The dating table's classes and columns, in the visitor's language."""

from knn_core.datasets.dating import CLASSES, COLUMNS
from knn_lab.board.i18n import t


def rating_names() -> list[str]:
    return [t(f"dating.{rating}") for rating in CLASSES]


def column_names() -> list[str]:
    return [t(f"dating.{column}") for column in COLUMNS]
