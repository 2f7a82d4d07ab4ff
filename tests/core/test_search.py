import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.neighbors import NearestNeighbors

from knn_core import InputError
from knn_core.neighbors import plain_search
from knn_core.search import Index, find_neighbors
from knn_core.search.borrowed import BorrowedScreen, lender_of
from knn_core.search.coarse import CoarseScreen
from knn_core.search.columns import ColumnScreen
from knn_core.search.direct import DirectScreen
from knn_core.search.largest_gap import LargestGapScreen
from knn_core.search.product import ProductScreen
from knn_core.search.selection import smallest
from knn_core.search.shortlist import search_by_shortlist
from knn_core.search.tree import TreeScreen

POWERS = [1, 1.3, 2, 3, 10, 25, 90, np.inf]
SCREENS = {
    TreeScreen: POWERS,
    ColumnScreen: POWERS,
    ProductScreen: [2],
    DirectScreen: [1, 2, np.inf],
    CoarseScreen: [1, np.inf],
    LargestGapScreen: [np.inf],
}

TABLES = {
    "normal": lambda rng, shape: rng.normal(size=shape),
    "whole numbers": lambda rng, shape: rng.integers(0, 4, shape).astype(float),
    "tenths": lambda rng, shape: rng.integers(0, 6, shape) / 10,
    "binary": lambda rng, shape: rng.integers(0, 2, shape).astype(float),
    "categories": lambda rng, shape: np.where(
        np.arange(shape[1]) % 3, rng.integers(0, 3, shape) / 3, rng.random(shape)
    ),
    "rare values": lambda rng, shape: np.where(rng.random(shape) < 0.02, rng.random(shape), 0),
    "miles": lambda rng, shape: rng.random(shape) * np.r_[90_000, np.ones(shape[1] - 1)],
    "timestamps": lambda rng, shape: rng.random(shape) + 1.7e9,
    "far clusters": lambda rng, shape: rng.random(shape) + 1e7 * rng.integers(0, 2, (shape[0], 1)),
    "outliers": lambda rng, shape: rng.random(shape) + 1e40 * (rng.random(shape) < 0.01),
    "every size": lambda rng, shape: (
        rng.random(shape) * 10.0 ** rng.integers(-40, 9, (shape[0], 1))
    ),
    "huge": lambda rng, shape: rng.normal(size=shape) * 1e200,
    "tiny": lambda rng, shape: rng.normal(size=shape) * 1e-160,
    "repeats": lambda rng, shape: rng.random((5, shape[1]))[rng.integers(0, 5, shape[0])],
    "constant": lambda rng, shape: np.full(shape, 7.0),
}


def train_and_queries(table, n_rows, n_columns, seed=0):
    """The first three queries are training rows."""
    rows = TABLES[table](np.random.default_rng(seed), (n_rows + 12, n_columns))
    return rows[:n_rows], rows[-15:]


def assert_same(found, expected):
    assert_array_equal(found.rows, expected.rows)
    assert_array_equal(found.distances, expected.distances)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("n_columns", [1, 3, 20, 70])
@pytest.mark.parametrize("screen", SCREENS)
def test_each_screen_leads_to_the_plain_result(screen, n_columns, table):
    train, queries = train_and_queries(table, 411, n_columns)
    for p in SCREENS[screen]:
        built = screen(train, p) if screen is CoarseScreen else screen(train)
        found = search_by_shortlist(train, queries, 6, p, built)
        assert_same(found, plain_search(train, queries, 6, p))


@given(
    table=st.sampled_from(list(TABLES)),
    n_rows=st.integers(3, 900),
    n_columns=st.sampled_from([1, 2, 3, 7, 8, 30, 65]),
    k=st.integers(1, 200),
    p=st.sampled_from(POWERS),
    seed=st.integers(0, 1000),
)
def test_find_neighbors_is_the_plain_search(table, n_rows, n_columns, k, p, seed):
    train, queries = train_and_queries(table, n_rows, n_columns, seed)
    k = min(k, n_rows)
    assert_same(find_neighbors(train, queries, k, p), plain_search(train, queries, k, p))


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("p", [1, 1.2, 2.1, 3, 10, 90, np.inf])
def test_a_large_job_is_the_plain_search_whichever_kernel_its_sample_picks(table, p):
    train, queries = np.split(TABLES[table](np.random.default_rng(3), (6040, 22)), [6000])
    assert_same(find_neighbors(train, queries, 4, p), plain_search(train, queries, 4, p))


@pytest.mark.parametrize("p", [1, 2, 3])
def test_long_rows_are_summed_in_the_plain_order(p):
    train, queries = train_and_queries("tenths", 60, 1100)
    assert_same(find_neighbors(train, queries, 5, p), plain_search(train, queries, 5, p))


@pytest.mark.parametrize("p", POWERS)
@pytest.mark.parametrize("n_columns", [1, 63, 64, 65, 300])
def test_binary_rows(n_columns, p):
    train, queries = train_and_queries("binary", 200, n_columns)
    train[0] = 1 - queries[-1]  # every column differs: the largest count there can be
    for asked in (queries, queries * 0.9):
        assert_same(find_neighbors(train, asked, 200, p), plain_search(train, asked, 200, p))


@pytest.mark.parametrize("p", [1, 2, 3, np.inf])
@pytest.mark.parametrize("n_columns", [2, 40])
def test_scikit_learn_agrees_across_many_batches(n_columns, p):
    train, queries = np.random.default_rng(1).normal(size=(2, 500, n_columns))
    distances, rows = NearestNeighbors(n_neighbors=9, p=p).fit(train).kneighbors(queries)
    found = find_neighbors(train, queries, 9, p)
    assert_array_equal(found.rows, rows)
    assert_allclose(found.distances, distances)


@pytest.mark.parametrize("n_columns", [2, 40])
def test_an_offset_of_timestamps_changes_nothing(n_columns):
    train, queries = np.random.default_rng(2).integers(0, 50, (2, 300, n_columns)).astype(float)
    assert_same(find_neighbors(train + 1.7e9, queries + 1.7e9, 5), plain_search(train, queries, 5))


def test_p_90_on_values_of_90_000():
    found = find_neighbors(np.array([[90_000.0, 90_000], [90_001, 0]]), np.zeros((1, 2)), 2, 90)
    assert found.rows.tolist() == [[1, 0]]
    assert_allclose(found.distances, [[90_001, 90_000 * 2 ** (1 / 90)]])


def test_the_earlier_row_comes_first_at_equal_distances():
    train = np.tile([[3.0, 4], [5, 0], [-4, 3], [0, -5]], (500, 1))
    assert (find_neighbors(train, np.zeros((40, 2)), 7).rows == np.arange(7)).all()


@pytest.mark.parametrize("use_tree", [True, False])
@pytest.mark.parametrize("table", ["miles", "whole numbers", "binary"])
def test_a_large_job_with_repeated_queries(table, use_tree):
    train, queries = train_and_queries(table, 9000, 8)
    asked = np.vstack([train[:200], queries, queries])
    found = Index(train, use_tree).search(asked, 4, 1)
    assert_array_equal(np.array(found)[:, -15:], plain_search(train, queries, 4, 1))


@pytest.mark.parametrize(("n_rows", "length"), [(50, 50), (3001, 4), (5000, 300)])
def test_nothing_left_off_a_shortlist_is_below_its_floor(n_rows, length):
    estimates = 1 + np.random.default_rng(3).random((20, n_rows), dtype=np.float32) / 100
    places, floor = smallest(estimates.copy(), length)
    assert_allclose(floor, np.sort(estimates)[:, length - 1], rtol=1e-3)
    np.put_along_axis(estimates, places, np.inf, axis=1)
    assert (np.isinf(estimates).sum(axis=1) == length).all()
    assert (estimates.min(axis=1) >= floor).all()


def test_memory_never_holds_rows_times_rows():
    rows = np.random.default_rng(4).random((6000, 24))
    tracemalloc.start()
    find_neighbors(rows, rows, 3)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000 * 6000


def test_one_index_serves_any_k_and_p():
    train, queries = train_and_queries("normal", 900, 12)
    index = Index(train)
    for k, p in [(3, 2), (50, 1), (1, 2.5), (900, 2)]:
        assert_same(index.search(queries, k, p), plain_search(train, queries, k, p))


@pytest.mark.parametrize("table", ["normal", "binary"])
def test_no_queries_have_no_neighbours(table):
    train, queries = train_and_queries(table, 20, 3)
    assert find_neighbors(train, queries[:0], 4).rows.shape == (0, 4)


@pytest.mark.parametrize(
    ("queries", "k", "p", "code"),
    [
        ([[0, 0]], 3, 2, "k_too_large"),
        ([[0, 0]], 0, 2, "k_not_whole"),
        ([[0, 0]], 1.5, 2, "k_not_whole"),
        ([[0, 0]], 1, 0.5, "p_too_small"),
        ([[0, 0]], 1, np.nan, "p_too_small"),
        ([[0]], 1, 2, "column_count"),
        ([0, 0], 1, 2, "column_count"),
        ([[0, np.nan]], 1, 2, "value_missing"),
        ([[0, -np.inf]], 1, 2, "value_too_large"),
    ],
)
def test_bad_input_is_refused_in_both_languages(queries, k, p, code):
    with pytest.raises(InputError) as refusal:
        find_neighbors(np.eye(2), np.array(queries), k, p)
    assert refusal.value.code == code
    assert refusal.value.translate("zh") != str(refusal.value)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("p", [1.1, 1.9, 2.1, 5, 6, 90])
def test_a_borrowed_screen_leads_to_the_plain_result(table, p):
    train, queries = train_and_queries(table, 411, 9)
    lent = ProductScreen(train) if lender_of(p) == 2 else CoarseScreen(train, lender_of(p))
    found = search_by_shortlist(train, queries, 6, p, BorrowedScreen(lent))
    assert_same(found, plain_search(train, queries, 6, p))
