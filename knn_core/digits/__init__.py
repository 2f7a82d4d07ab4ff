"""Handwritten digits by plain KNN: start at reader, then views."""

from knn_core.digits.reader import DigitReader

__all__ = ["DigitReader"]
