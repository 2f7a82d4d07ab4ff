"""A table of numbers, the model that is trained on some of its rows, and the rest as its test."""
