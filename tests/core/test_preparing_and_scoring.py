import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from knn_core import InputError
from knn_core.scaling import fit_scaler
from knn_core.scores import confusion, count_wrong, root_mean_square_error, wilson_interval
from knn_core.splits import stratified_split
from tests.core.folding import stratified_folds

LABELS = st.lists(st.integers(0, 3), min_size=5, max_size=200).map(np.array)


@pytest.mark.parametrize(
    ("scaling", "referee"), [("minmax", MinMaxScaler), ("zscore", StandardScaler)]
)
def test_scalers_match_scikit_learn_with_a_constant_column(scaling, referee):
    train, test = np.random.default_rng(0).normal(size=(2, 30, 3)) * [90_000, 1, 1]
    train[:, 2] = 0.1
    assert_allclose(fit_scaler(train, scaling)(test), referee().fit(train).transform(test))


@pytest.mark.parametrize(("unit", "offset"), [(1e200, 0), (1e-200, 0), (1, 1.7e9)])
def test_z_scores_do_not_depend_on_the_unit(unit, offset):
    train = np.array([[1.0], [3]]) * unit + offset
    assert_allclose(fit_scaler(train, "zscore")(train), [[-1], [1]])


def test_a_scaler_refuses_an_unknown_name_and_nan():
    with pytest.raises(InputError, match="none, minmax, zscore"):
        fit_scaler(np.eye(2), "min-max")
    with pytest.raises(InputError, match="Row 2, column 1"):
        fit_scaler(np.array([[1], [np.nan]]), "minmax")


@given(labels=LABELS, share=st.floats(0.01, 0.99), seed=st.integers(0, 99))
def test_a_split_holds_back_its_share_of_each_class(labels, share, seed):
    train, test = stratified_split(labels, share, seed)
    assert sorted([*train, *test]) == list(range(len(labels)))
    assert 0 < len(test) < len(labels)
    assert abs(len(test) - share * len(labels)) <= 1
    fair = np.bincount(labels, minlength=4) * len(test) / len(labels)
    assert np.abs(np.bincount(labels[test], minlength=4) - fair).max() <= 1


@given(labels=LABELS, n_folds=st.integers(2, 5), seed=st.integers(0, 99))
def test_folds_share_each_class_evenly(labels, n_folds, seed):
    tests = [fold.test for fold in stratified_folds(labels, n_folds, seed)]
    assert sorted(np.concatenate(tests)) == list(range(len(labels)))
    assert np.ptp([np.bincount(labels[test], minlength=4) for test in tests], axis=0).max() <= 1


def test_the_seed_decides_the_split():
    first, again, other = (stratified_split(np.arange(99) % 3, 0.2, seed) for seed in (1, 1, 2))
    assert first.test.tolist() == again.test.tolist() != other.test.tolist()


@pytest.mark.parametrize(("n_rows", "share", "seed"), [(1, 0.5, 0), (9, 10, 0), (9, 0.5, -1)])
def test_impossible_splits_are_refused(n_rows, share, seed):
    with pytest.raises(InputError):
        stratified_split(np.zeros(n_rows, dtype=int), share, seed)


def test_scores_match_scikit_learn_at_each_k():
    rng = np.random.default_rng(1)
    predicted, truth = rng.integers(0, 3, (40, 5)), rng.integers(0, 3, 40)
    for place, at_k in enumerate(predicted.T):
        assert count_wrong(predicted, truth)[place] == 40 - np.trace(
            metrics.confusion_matrix(truth, at_k)
        )
        assert_array_equal(
            confusion(predicted, truth, 3)[place], metrics.confusion_matrix(truth, at_k)
        )
        miss = metrics.root_mean_squared_error(truth, at_k)
        assert_allclose(root_mean_square_error(predicted, truth)[place], miss)


@pytest.mark.parametrize("wrong", [0, 5, 100])
def test_wilson_interval_matches_scipy(wrong):
    expected = binomtest(wrong, 100).proportion_ci(method="wilson")
    assert_allclose(wilson_interval(np.array(wrong), 100), expected, atol=1e-7)
