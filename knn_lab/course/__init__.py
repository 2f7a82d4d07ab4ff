"""The course: steps as data, each drawn by one of the lessons."""
