"""The parts of the lesson on a visitor's own table."""
