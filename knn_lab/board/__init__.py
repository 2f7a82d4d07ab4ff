"""One run of one lesson: a request in, a view out."""

from knn_lab.board.board import Board, Fact, Region

__all__ = ["Board", "Fact", "Region"]
