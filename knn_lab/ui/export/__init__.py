"""What a student takes home: a script that repeats the page's figure, and its data."""

from knn_lab.ui.export.archive import zipped

__all__ = ["zipped"]
