"""The interface kit that the lessons in pages/ are built from. It holds no KNN arithmetic."""
