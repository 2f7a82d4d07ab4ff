"""The parts of /dating."""
