"""What a student takes home: a script that repeats the page's figure, and its data."""

from knn_lab.export.archive import zipped

__all__ = ["zipped"]
