from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KDTree, KNeighborsClassifier

from knn_core.experiments import trees
from knn_core.experiments.race import Course, Race, affordable_queries, race
from knn_core.neighbors import plain_search

PS = [1, 1.5, 2, 10, np.inf]


@given(
    st.sampled_from(list(trees.TREES)),
    st.sampled_from([1, 2, 10, 300]),
    st.sampled_from(PS),
    st.integers(0, 1000),
)
def test_every_neighbour_lies_in_a_leaf_that_was_opened(method, leaf_size, p, seed):
    query, *others = np.random.default_rng(seed).normal(size=(201, 2))
    rows = np.array(others)
    tree = trees.build(method, rows, leaf_size, p)
    [neighbors] = plain_search(rows, query[None], 20, p).rows
    work, leaves = trees.work(tree, query[None], range(1, 21), p), trees.leaf_of_each_row(tree)
    assert trees.shapes(tree).gaps(rows[0], p)[leaves[0]] < 1e-12
    assert all(work.opened[i, leaves[neighbors[: i + 1]]].all() for i in range(20))
    assert work.opened[:, leaves].sum(axis=1).tolist() == work.rows.tolist()


@pytest.mark.skipif(not hasattr(KDTree, "get_n_calls"), reason="scikit-learn no longer counts")
@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize("method", trees.TREES)
@pytest.mark.parametrize("p", PS)
def test_the_retraced_search_counts_what_scikit_learn_counts(method, p):
    random, ks = np.random.default_rng(0), [1, 2, 7, 20, 50]
    for leaf_size, columns in product([1, 3, 10, 300], [1, 2, 2, 8]):
        tree = trees.build(method, random.random((400, columns)), leaf_size, p)
        query, counted = random.uniform(-0.2, 1.2, columns), []
        for k in ks:
            tree.reset_n_calls()
            tree.query(query[None], k)
            counted.append(tree.get_n_calls())
        assert trees.work(tree, query[None], ks, p).computed.tolist() == counted


@pytest.mark.parametrize("p", PS)
@pytest.mark.parametrize("dimensions", [1, 3, 24])
def test_all_three_find_the_same_distances(dimensions, p):
    result = race(Course(300, dimensions, 5), 10, 7, p, 0)
    assert result.disagreement < 1e-9
    assert result.computed[0] == 300


def test_trees_skip_most_rows_only_in_few_dimensions():
    few, many = (race(Course(2000, columns, 30), 20, 5, 2, 0).computed for columns in (2, 24))
    assert few[1:].max() < 300
    assert many[1:].min() > 1900


@pytest.mark.parametrize(("dimensions", "k"), [(2, 5), (15, 5), (16, 5), (2, 50)])
def test_the_automatic_choice_is_the_classifiers(dimensions, k):
    rows = np.random.default_rng(0).random((100, dimensions))
    model = KNeighborsClassifier(k).fit(rows, np.arange(100) % 2)
    assert trees.automatic_choice(rows, k, 2) == model._fit_method


def test_costlier_races_get_fewer_queries():
    large = [Course(10_000, 24, 30)]
    usual = affordable_queries(large, 2)
    assert affordable_queries(large, 1.5) < usual
    assert affordable_queries([Course(10_000, 24, 1)], 2) < usual
    assert 0 < affordable_queries(large * 1000, 1.5) < usual


def test_a_tree_repays_its_building():
    result = Race(np.ones(3), np.array([5.0, 3, 1]), np.array([1.0, 50, 10]), 0, "kd_tree")
    assert (result.winner, result.queries_to_repay) == (2, 3)
