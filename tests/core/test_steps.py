import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.spatial.distance import cdist

from knn_core import InputError
from knn_core.distance import column_shares, minkowski
from knn_core.every_k import predict_classes, predict_values
from knn_core.explanation import explain
from knn_core.neighbors import Neighbors
from knn_core.vote import choose, last_tally, leaders, tally
from knn_core.weights import inverse_distance

FILMS = np.array([[1.0, 101], [5, 89], [108, 5], [115, 8]])
GENRES = np.array([1, 1, 0, 0])


@given(seed=st.integers(0, 1000), p=st.floats(1, 20) | st.just(np.inf))
def test_minkowski_matches_scipy(seed, p):
    rows = np.random.default_rng(seed).normal(size=(6, 4))
    assert_allclose(minkowski(rows[:, None], rows, p), cdist(rows, rows, "minkowski", p=p))


@pytest.mark.parametrize("size", [0, 1e-200, 1e-5, 90_000, 1e200])
@pytest.mark.parametrize("p", [2, 90, 1e6])
def test_powers_neither_overflow_nor_vanish(size, p):
    assert_allclose(minkowski(np.full(2, size), np.zeros(2), p), size * 2 ** (1 / p))


def test_small_integers_do_not_wrap_around():
    assert minkowski(np.uint8([0, 0]), np.uint8([120, 160])) == 200


@pytest.mark.parametrize(
    ("p", "shares"), [(1, [3 / 7, 4 / 7]), (2, [0.36, 0.64]), (np.inf, [0, 1])]
)
def test_column_shares(p, shares):
    assert_allclose(column_shares(np.array([[3.0, 4], [0, 0]]), np.zeros(2), p), [shares, [0, 0]])


def test_weights_are_one_over_distance_to_the_w():
    distances = np.array([[0.5, 2, 4], [0, 0, 3]])
    assert inverse_distance(distances, 0).tolist() == [[1, 1, 1], [1, 1, 1]]
    assert inverse_distance(distances, 2).tolist() == [[4, 1 / 4, 1 / 16], [1, 1, 0]]


@pytest.mark.parametrize("unit", [1e-100, 1e100])
def test_the_unit_of_distance_does_not_change_a_weighted_mean(unit):
    near = Neighbors(np.array([[1.0, 2]]) * unit, np.array([[0, 1]]))
    assert_allclose(predict_values(near, np.array([0.0, 17]), w=4), [[0, 1]])


@pytest.mark.parametrize("w", [-1, np.nan, np.inf])
def test_senseless_exponents_are_refused(w):
    with pytest.raises(InputError, match="parameter w"):
        inverse_distance(np.ones((1, 1)), w)


def test_the_last_tally_is_the_running_tally_at_the_full_k():
    rng = np.random.default_rng(1)
    labels, weights = rng.integers(0, 5, (30, 9)), rng.random((30, 9))
    assert (last_tally(labels, weights, 6) == tally(labels, weights, 6)[:, -1:]).all()


def test_rounding_does_not_hide_a_tie():
    votes = tally(np.array([[1, 0, 0, 0]]), np.array([[1, 1 / 2, 1 / 3, 1 / 6]]), 2)
    assert leaders(votes)[0, -1].all()


def test_a_tie_goes_to_the_nearest_of_the_tied_classes_only():
    labels = np.array([[3, 2, 1, 1, 2]])
    votes = tally(labels, np.ones((1, 5)), 4)
    assert choose(votes, labels, "first").tolist() == [[3, 2, 1, 1, 1]]
    assert choose(votes, labels, "nearest").tolist() == [[3, 3, 3, 1, 2]]


def test_every_k_is_a_separate_count_at_each_k():
    rng = np.random.default_rng(0)
    labels, rows = rng.integers(0, 7, 500), rng.integers(0, 500, (90, 300))
    winners = predict_classes(Neighbors(np.ones(rows.shape), rows), labels)
    for k in (1, 2, 37, 300):
        assert winners[:, k - 1].tolist() == [np.bincount(labels[r[:k]]).argmax() for r in rows]


def test_the_new_film():
    why = explain(FILMS, GENRES, 2, np.array([101.0, 20]), max_k=4, w=0, p=2)
    assert why.distances.round(2).tolist() == [16.55, 18.44, 118.22, 128.69]
    assert (why.winners[2], why.tallies[2].tolist()) == (0, [2, 1])
    assert why.leaders[3].all()
    assert not why.last_place_tied.any()


def test_a_tie_for_the_last_place_is_seen_beyond_max_k():
    train = np.array([[0.0], [2], [-2], [5]])
    why = explain(train, GENRES, 2, np.zeros(1), max_k=2, w=0, p=2)
    assert why.last_place_tied.tolist() == [False, True]


def test_an_explanation_refuses_k_above_the_row_count():
    with pytest.raises(InputError, match="only 4 training rows"):
        explain(FILMS, GENRES, 2, np.zeros(2), max_k=5, w=0, p=2)
