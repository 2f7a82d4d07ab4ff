"""The interface kit that the lessons in pages/ are built from. It holds no KNN arithmetic."""

__version__ = "2.0.0"
