"""The parts of the digit lesson."""
