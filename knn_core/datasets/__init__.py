"""Built-in sets, the book's files and users' tables."""

from knn_core.datasets.digit_files import load_digit_files
from knn_core.tables.table import read_table

__all__ = ["load_digit_files", "read_table"]
