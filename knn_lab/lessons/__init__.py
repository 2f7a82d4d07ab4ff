"""The parts that belong to one lesson alone."""
