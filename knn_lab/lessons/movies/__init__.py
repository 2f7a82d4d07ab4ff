"""The parts of the movie lesson."""
