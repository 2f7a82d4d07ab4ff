"""Test a table's model on rows that it has not seen."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from knn_core.arrays import Floats, Ints
from knn_core.errors import InputError
from knn_core.every_k import predict_classes, predict_values
from knn_core.model.baselines import mean_miss
from knn_core.model.training_set import TrainingSet
from knn_core.neighbors import Neighbors
from knn_core.pieces import pace, with_progress
from knn_core.scaling import Scaling
from knn_core.search import Index
from knn_core.splits import Split, shuffled, stratified_split
from knn_core.tables.preparation import Encoder, fit_encoder
from knn_core.tables.problem import Problem

Testing = Literal["auto", "split", "leave_one_out"]

TINY_TABLE = 60  # rows; a fifth of these is too few to measure anything
MAX_LEAVE_ONE_OUT = 400
MAX_TEST_ROWS = 1_000  # enough for an error rate within about 3 points
LARGE_TABLE = 200_000  # cells; its search shows progress
QUERIES_A_STEP = 100


@dataclass(frozen=True, eq=False)
class Model:
    """All that KNN learns: the training rows, prepared."""

    rows: Ints  # places in the problem, shuffled: at equal distances, the earlier row is nearer
    encoder: Encoder
    train: TrainingSet
    index: Index

    def neighbors(self, values: Floats, k: int, p: float) -> Neighbors:
        """The nearest training rows, as places in the problem."""
        found = self.index.search(self.train.scaler(self.encoder(values)), k, p)
        return Neighbors(found.distances, self.rows[found.rows])


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A problem with its test rows held back. With leave-one-out, every row has its turn."""

    problem: Problem
    scaling: Scaling
    seed: int
    test: Ints
    model: Model  # answers for new rows; with leave-one-out it has all the rows

    @property
    def leave_one_out(self) -> bool:
        return len(self.test) == len(self.problem)

    @property
    def largest_k(self) -> int:
        return len(self.model.rows) - self.leave_one_out

    @property
    def truth(self) -> NDArray[Any]:
        return self.problem.target[self.test]

    def model_without(self, row: int) -> Model:
        return fit_model(self.problem, self.model.rows[self.model.rows != row], self.scaling)

    def test_neighbors(self, k: int, p: float) -> Neighbors:
        values = self.problem.values
        if self.leave_one_out:
            rows = with_progress(self.test.tolist())
            each = [self.model_without(row).neighbors(values[[row]], k, p) for row in rows]
        else:
            steps = len(self.test) // QUERIES_A_STEP if values.size > LARGE_TABLE else 1
            parts = with_progress(np.array_split(self.test, max(1, steps)))
            each = [self.model.neighbors(values[part], k, p) for part in parts]
        return Neighbors(*map(np.vstack, zip(*each, strict=True)))

    def error_without_features(self) -> float:
        """The score to beat: rows wrong by always the largest class, or the mean's typical miss."""
        known = self.model.train.target
        if self.problem.classes:
            return int((self.truth != np.bincount(known).argmax()).sum())
        return mean_miss(known, self.truth)


def make_evaluation(
    problem: Problem,
    scaling: Scaling = "minmax",
    testing: Testing = "auto",
    test_share: float = 0.2,
    seed: int = 0,
) -> Evaluation:
    if testing == "leave_one_out" or (testing == "auto" and len(problem) <= TINY_TABLE):
        if len(problem) > MAX_LEAVE_ONE_OUT:
            raise InputError("table_too_long_to_leave_out", limit=MAX_LEAVE_ONE_OUT)
        split = Split(np.arange(len(problem)), np.arange(len(problem)))
    else:
        groups = problem.target if problem.classes else np.zeros(len(problem), dtype=int)
        split = stratified_split(groups, min(test_share, MAX_TEST_ROWS / len(problem)), seed)
    model = fit_model(problem, shuffled(split.train, seed), scaling)
    return Evaluation(problem, scaling, seed, split.test, model)


def fit_model(problem: Problem, rows: Ints, scaling: Scaling) -> Model:
    encoder = fit_encoder(problem.values[rows], problem.features)
    points = encoder(problem.values[rows])
    pace.get().between_pieces()
    scaler = encoder.fit_scaler(points, scaling)
    pace.get().between_pieces()
    target, n_classes = problem.target[rows], len(problem.classes)
    train = TrainingSet(points, target, n_classes, scaling, scaler, scaler(points))
    pace.get().between_pieces()
    return Model(rows, encoder, train, Index(train.scaled))


def predict_every_k(problem: Problem, neighbors: Neighbors, w: float) -> NDArray[Any]:
    """Classes or values, (queries, k)."""
    predict = predict_classes if problem.classes else predict_values
    return predict(neighbors, problem.target, w)
