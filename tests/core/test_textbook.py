"""The plain lines are the referee of the fast paths, on data that is full of ties."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_core.every_k import predict_classes, predict_values
from knn_core.folds import fold_neighbors
from knn_core.scaling import SCALINGS, fit_scaler
from knn_core.search import find_neighbors
from knn_core.textbook import classify, k_nearest, regress

PS = st.sampled_from([1, 1.5, 2, 3, np.inf])


def test_a_new_film_gets_its_neighbours_genre():
    rows = np.array([[1, 101], [5, 89], [108, 5], [115, 8]])
    labels = np.array(["romance", "romance", "action", "action"])
    assert classify(rows, labels, np.array([101, 20])) == "action"
    assert classify(rows, labels, np.array([18, 90])) == "romance"


def test_bytes_do_not_wrap_around():
    rows, query = np.array([[0], [9]], np.uint8), np.array([1], np.uint8)
    assert classify(rows, np.array([0, 1]), query, k=1) == 0


@given(
    seed=st.integers(0, 10**6),
    shape=st.tuples(st.sampled_from([12, 90, 700]), st.sampled_from([1, 3, 30])),
    levels=st.sampled_from([2, 4, 1000]),
    p=PS,
    w=st.sampled_from([0, 0.5, 1, 4]),
    tie=st.sampled_from(["first", "nearest"]),
)
def test_the_fast_paths_agree(seed, shape, levels, p, w, tie):
    random = np.random.default_rng(seed)
    rows, queries = (random.integers(levels, size=(n, shape[1])) / 1 for n in (shape[0], 20))
    labels, values = random.integers(3, size=len(rows)), random.random(len(rows))
    found = find_neighbors(rows, queries, 8, p)
    classes, means = predict_classes(found, labels, w, tie), predict_values(found, values, w)
    for k in (1, 4, 8):
        assert classes[:, k - 1].tolist() == [
            classify(rows, labels, q, k, p, w, tie) for q in queries
        ]
        assert means[:, k - 1] == pytest.approx(
            [regress(rows, values, q, k, p, w) for q in queries]
        )


@given(seed=st.integers(0, 10**6), scaling=st.sampled_from(SCALINGS), p=PS)
def test_leave_one_out_settles_equal_distances_as_a_search_for_each_row_would(seed, scaling, p):
    rows = np.random.default_rng(seed).integers(7, size=(40, 3)) / 10
    labels = np.arange(40) % 2
    found = fold_neighbors(rows, labels, n_folds=40, seed=0, scaling=scaling, max_k=5, p=p)
    for row, nearest in enumerate(found.neighbors.rows):
        others = np.delete(np.arange(40), row)
        scale = fit_scaler(rows[others], scaling)
        assert (others[k_nearest(scale(rows[others]), scale(rows[row]), 5, p)[0]] == nearest).all()
