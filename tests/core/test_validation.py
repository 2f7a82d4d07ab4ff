import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.model_selection import cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core import InputError
from knn_core.folds import fold_neighbors, largest_k
from knn_core.neighbors import plain_search
from knn_core.scaling import SCALINGS, fit_scaler
from knn_core.validation import cross_validate, cross_validate_values, training_wrong
from tests.core.folding import stratified_folds

SCALERS = {"none": "passthrough", "minmax": MinMaxScaler(), "zscore": StandardScaler()}


def table(n_rows):
    rng = np.random.default_rng(3)
    features = rng.standard_t(2, size=(n_rows, 3)) * [30, 10, 1]
    return features, rng.integers(0, 3, n_rows), rng.normal(size=n_rows)


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("n_folds", "w", "p"), [(5, 0, 2), (10, 1, 1), (33, 0, 3)])
def test_cross_validation_matches_a_scikit_learn_pipeline(n_folds, w, p, scaling):
    features, labels, _ = table(33)
    folds = stratified_folds(labels, n_folds, seed=4)
    errors = cross_validate(
        features, labels, n_folds=n_folds, seed=4, scaling=scaling, max_k=12, w=w, p=p
    )
    assert errors.sizes.tolist() == [len(fold.test) for fold in folds]
    for k in (2, 12):
        referee = KNeighborsClassifier(k, weights=["uniform", "distance"][w], p=p)
        model = make_pipeline(SCALERS[scaling], referee)
        wrong = cross_val_predict(model, features, labels, cv=folds) != labels
        assert errors.wrong[:, k - 1].tolist() == [wrong[fold.test].sum() for fold in folds]
        assert_allclose(errors.fold_rates[:, k - 1], [wrong[fold.test].mean() for fold in folds])
        assert errors.rates[k - 1] == wrong.mean()


def test_regression_matches_a_scikit_learn_pipeline():
    features, _, values = table(52)
    folds = stratified_folds(np.zeros(52, dtype=int), 5, seed=1)
    misses = cross_validate_values(
        features, values, n_folds=5, seed=1, scaling="zscore", max_k=7, w=1, p=2
    )
    model = make_pipeline(StandardScaler(), KNeighborsRegressor(7, weights="distance"))
    squared = (cross_val_predict(model, features, values, cv=folds) - values) ** 2
    assert_allclose(misses.rmse[-1], squared.mean() ** 0.5)
    assert_allclose(misses.squared[:, -1], [squared[fold.test].sum() for fold in folds])


@pytest.mark.parametrize("scaling", SCALINGS)
@pytest.mark.parametrize(("n_rows", "k", "p"), [(2, 1, 2), (150, 1, 1), (150, 9, 2), (60, 59, 90)])
def test_leave_one_out_equals_refitting_for_each_row(n_rows, k, p, scaling):
    features, labels, _ = table(n_rows)
    features[n_rows // 2 :: 9] = features[0]  # copies, which can push a row off its own list
    constant, constant_but_for_one = np.full(n_rows, 0.1), np.eye(n_rows)[1] * 40
    features = np.column_stack([features, constant, constant_but_for_one])
    found = fold_neighbors(features, labels, n_folds=n_rows, seed=0, scaling=scaling, max_k=k, p=p)
    for row in range(n_rows):
        others = np.delete(np.arange(n_rows), row)
        scale = fit_scaler(features[others], scaling)
        distances, rows = plain_search(scale(features[others]), scale(features[[row]]), k, p)
        assert_allclose(found.neighbors.distances[row], distances[0], rtol=1e-9)
        if p < 90:  # at p=90 many distances differ by rounding alone
            assert_array_equal(found.neighbors.rows[row], others[rows[0]])


def test_training_error_is_zero_at_k_1_and_with_distance_weights():
    features, labels, _ = table(80)
    settings = {"scaling": "none", "max_k": 80, "p": 2}
    uniform = training_wrong(features, labels, w=0, **settings)
    referee = KNeighborsClassifier(9).fit(features, labels)
    assert uniform[0] == 0
    assert uniform[8] == (referee.predict(features) != labels).sum()
    assert uniform[-1] == 80 - np.bincount(labels).max()
    assert not training_wrong(features, labels, w=1, **settings).any()


@pytest.mark.parametrize("n_folds", [2, 5, 23])
def test_k_may_reach_the_smallest_training_set_and_no_further(n_folds):
    features, labels, _ = table(23)
    k = largest_k(23, n_folds)
    settings = {"n_folds": n_folds, "seed": 0, "scaling": "minmax", "w": 0, "p": 2}
    assert k == min(len(fold.train) for fold in stratified_folds(labels, n_folds, 0))
    assert cross_validate(features, labels, max_k=k, **settings).wrong.shape == (n_folds, k)
    with pytest.raises(InputError, match=f"only {k} training rows"):
        cross_validate(features, labels, max_k=k + 1, **settings)


@pytest.mark.parametrize("n_folds", [0, 1, 11])
def test_impossible_fold_counts_are_refused(n_folds):
    with pytest.raises(InputError, match="from 2 to 10 folds"):
        stratified_folds(np.zeros(10, dtype=int), n_folds, 0)
