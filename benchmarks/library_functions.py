"""Each public function of the algorithm, on a small and a large generated table."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from benchmarks.timing import median_ms
from knn_core import KNNClassifier, KNNRegressor, error_curve
from knn_core.decision_map import decision_map, search_slice, value_map
from knn_core.distance import column_shares, minkowski
from knn_core.every_k import predict_classes, predict_values
from knn_core.explanation import explain
from knn_core.folds import fold_neighbors
from knn_core.neighbors import plain_search
from knn_core.scaling import fit_scaler
from knn_core.scores import confusion, count_wrong, root_mean_square_error, wilson_interval
from knn_core.search import find_neighbors
from knn_core.splits import stratified_split
from knn_core.validation import cross_validate, cross_validate_values, fold_errors, training_wrong
from knn_core.vote import choose, tally
from knn_core.weights import inverse_distance

SMALL, LARGE = 900, 10_000  # training rows, of 3 columns; the queries are a ninth as many
K, CLASSES = 50, 3
SIDE = np.linspace(-3, 3, 120)


def function_rows() -> Iterator[list[str]]:
    for (name, small), large in zip(jobs(SMALL).items(), jobs(LARGE).values(), strict=True):
        yield [name, *(f"{median_ms(job, budget_s=0.2):,.2f}" for job in (small, large))]


def jobs(n_rows: int) -> dict[str, Callable[[], object]]:
    rng = np.random.default_rng(2027)
    train, test = rng.normal(size=(n_rows, 3)), rng.normal(size=(n_rows // 9, 3))
    labels, truth = rng.integers(0, CLASSES, len(train)), rng.integers(0, CLASSES, len(test))
    values, query = train.sum(axis=1), test[0]
    near = find_neighbors(train, test, K)
    voters, weights = labels[near.rows], inverse_distance(near.distances, 1.5)
    predicted, means = predict_classes(near, labels), predict_values(near, values)
    classifier, regressor = KNNClassifier().fit(train, labels), KNNRegressor().fit(train, values)
    folds = fold_neighbors(train, labels, n_folds=5, seed=0, scaling="minmax", max_k=K, p=2)
    validate = partial(cross_validate, train, labels, seed=0, max_k=K, w=0, p=2)
    where = query, (0, 1), SIDE, SIDE, K
    grid = search_slice(train, *where, 2)
    return {
        "minkowski, one query": lambda: minkowski(train, query, 3),
        "column_shares, one query": lambda: column_shares(train, query, 3),
        "plain_search, one query": lambda: plain_search(train, query[None], K),
        "find_neighbors, one query": lambda: find_neighbors(train, query[None], K),
        "explain, one query": lambda: explain(train, labels, CLASSES, query, K, 1.5, 3),
        "find_neighbors, p=2": lambda: find_neighbors(train, test, K, 2),
        "find_neighbors, p=2.5": lambda: find_neighbors(train, test, K, 2.5),
        "inverse_distance": lambda: inverse_distance(near.distances, 1.5),
        "tally and choose": lambda: choose(tally(voters, weights, CLASSES), voters),
        "predict_classes": lambda: predict_classes(near, labels, 1.5),
        "predict_values": lambda: predict_values(near, values, 1.5),
        "search_slice, 120 × 120, p=2.5": lambda: search_slice(train, *where, 2.5),
        "decision_map, 120 × 120, w=1.5": lambda: decision_map(grid, labels, CLASSES, 1.5),
        "value_map, 120 × 120, w=1": lambda: value_map(grid, values, 1),
        "fit_scaler and scale": lambda: fit_scaler(train, "zscore")(test),
        "stratified_split": lambda: stratified_split(labels, 0.1, 0),
        "count_wrong and wilson_interval": lambda: wilson_interval(
            count_wrong(predicted, truth), len(truth)
        ),
        "confusion": lambda: confusion(predicted, truth, CLASSES),
        "root_mean_square_error": lambda: root_mean_square_error(means, test.sum(axis=1)),
        "error_curve": lambda: error_curve(train, labels, test, truth),
        "training_wrong": lambda: training_wrong(
            train, labels, scaling="minmax", max_k=K, w=0, p=2
        ),
        "cross_validate, ten-fold": lambda: validate(n_folds=10, scaling="minmax"),
        "cross_validate, leave-one-out, min-max": lambda: validate(
            n_folds=n_rows, scaling="minmax"
        ),
        "cross_validate, leave-one-out, z-score": lambda: validate(
            n_folds=n_rows, scaling="zscore"
        ),
        "cross_validate_values, five-fold": lambda: cross_validate_values(
            train, values, n_folds=5, seed=0, scaling="minmax", max_k=K, w=1, p=2
        ),
        "fold_errors, a new w": lambda: fold_errors(folds, labels, 1.5),
        "KNNClassifier.predict, one query": lambda: classifier.predict(query[None]),
        "KNNClassifier.predict_proba": lambda: classifier.predict_proba(test),
        "KNNClassifier.explain": lambda: classifier.explain(test),
        "KNNRegressor.predict": lambda: regressor.predict(test),
    }
