"""A table in the form that the other lessons take: numbers only, with no gaps."""

import numpy as np

from knn_core.arrays import Ints
from knn_core.model.dataset import Dataset
from knn_core.splits import shuffled, stratified_split
from knn_core.tables.preparation import fit_encoder
from knn_core.tables.problem import Problem

FEWEST_ROWS = 10
MOST_ROWS = 5_000


def complete_rows(problem: Problem, seed: int = 0) -> tuple[Dataset, Ints] | None:
    """Rows with a gap stay out: filling them here would let every fold see its test rows.

    The rest are shuffled, so that the file's order does not decide between equal distances.
    Also gives their places in the problem.
    None for a numeric target, or where too little is left to cross-validate.
    """
    rows = np.flatnonzero(~np.isnan(problem.values).any(axis=1))
    if not problem.classes or len(rows) < FEWEST_ROWS:
        return None
    if len(rows) > MOST_ROWS:
        rows = rows[stratified_split(problem.target[rows], MOST_ROWS / len(rows), seed).test]
    rows = shuffled(rows, seed)
    present, target = np.unique(problem.target[rows], return_inverse=True)
    if len(present) < 2:
        return None
    encoder = fit_encoder(problem.values[rows], problem.features)
    columns = tuple(encoder.axis_names(problem.features))
    classes = tuple(problem.classes[label] for label in present)
    return Dataset("yours", encoder(problem.values[rows]), target, columns, classes), rows
