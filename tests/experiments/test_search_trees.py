import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier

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
def test_every_neighbour_lies_in_a_node_that_the_ball_reaches(method, leaf_size, p, seed):
    query, *others = np.random.default_rng(seed).normal(size=(201, 2))
    rows = np.array(others)
    tree = trees.build(method, rows, leaf_size, p)
    [radii], [neighbors] = plain_search(rows, query[None], 20, p)
    for level in range(trees.depth(tree) + 1):
        nodes, holder = trees.nodes_at(tree, level)
        assert len(set(holder)) == 2**level
        assert nodes.gaps(rows[0], p)[holder[0]] < 1e-12
        reached = trees.reached(nodes, query, radii, p)
        assert all(reached[i, holder[neighbors[: i + 1]]].all() for i in range(20))
    # The search must measure at least the rows of a k-d tree's reached leaves.
    if method == "kd_tree":
        assert reached[-1, holder].sum() <= trees.search(tree, query[None], 20)[1] <= len(rows)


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
