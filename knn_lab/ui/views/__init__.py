"""Results in, nodes out: the parts that several lessons show."""
