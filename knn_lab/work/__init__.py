"""Sharing one machine: turns on the processor, cached results and uploaded files."""
