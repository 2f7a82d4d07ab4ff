"""What to show first: the two columns that tell most, and a row that is hard to call."""

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.tables.evaluation import Evaluation, Model

ENOUGH_ROWS = 2_000


def spread_rows(n_rows: int, most: int) -> Ints:
    """All the row numbers, or a fixed random sample of them."""
    return np.sort(np.random.default_rng(0).permutation(n_rows)[:most])


def map_cells(n_rows: int) -> int:
    """Along a map's side. A map's memory grows with cells × rows, so a long table's is coarser."""
    return 120 if n_rows <= 20_000 else 48


def telling_axes(model: Model) -> list[int]:
    """Every axis, led by the best and by what adds most to it. Those of few values come last."""
    rows = spread_rows(len(model.train), ENOUGH_ROWS)
    axes, target = standardised(model.train.rows[rows]), model.train.target[rows]
    answers = np.eye(model.train.n_classes)[target] if model.train.n_classes else target[:, None]
    worth = ((axes.T @ standardised(answers)) ** 2).sum(axis=1)  # squared correlations
    stripes = np.array([len(np.unique(axis)) < min(8, len(rows) / 4) for axis in axes.T])
    tiers = stripes + 2 * model.encoder.is_category
    best = np.lexsort((-worth, tiers))[0]
    news = np.maximum(1 - (axes.T @ axes[:, best]) ** 2, 0)
    others = np.lexsort((-worth * np.sqrt(news), tiers))
    return [int(best), *others[others != best].tolist()]


def standardised(columns: Floats) -> Floats:
    centred = columns - columns.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    return centred / np.where(lengths > 0, lengths, 1)


def borderline_row(evaluation: Evaluation) -> int:
    """A test row whose neighbours disagree, so that the map through it shows a boundary."""
    problem, rows = evaluation.problem, evaluation.test[:200]
    if not problem.classes:
        return int(rows[np.argsort(problem.target[rows])[len(rows) // 2]])
    near = evaluation.model.neighbors(problem.values[rows], min(9, evaluation.largest_k), 2)
    agreeing = (problem.target[near.rows] == problem.target[rows, None]).mean(axis=1)
    return int(rows[np.abs(agreeing - 0.7).argmin()])
