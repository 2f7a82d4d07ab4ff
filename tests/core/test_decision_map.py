import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from knn_core import InputError
from knn_core.decision_map import TIE, decision_map, search_slice, value_map
from knn_core.every_k import predict_values
from knn_core.search import find_neighbors
from knn_core.vote import leaders, tally
from knn_core.weights import inverse_distance

FILMS = np.array([[1.0, 101], [5, 89], [108, 5], [115, 8]])
GENRES = np.array([1, 1, 0, 0])

TABLES = {
    "four rows": lambda rng: rng.random((4, 3)),
    "scaled": lambda rng: rng.random((900, 3)),
    "unscaled": lambda rng: rng.random((300, 3)) * [20, 2, 90_000],
    "offset": lambda rng: rng.random((300, 4)) + 1.7e9,
    "yes or no": lambda rng: np.column_stack([rng.random((300, 2)), rng.integers(0, 2, 300)]),
    "outlier": lambda rng: np.vstack([np.full(3, 1e30), rng.random((300, 3))]),
    "repeats": lambda rng: rng.random((20, 3))[rng.integers(0, 20, 200)],
}


def a_slice(train):
    """A slice whose sides are no multiple of a tile, with no cell midway between two rows."""
    low, high = np.sort(train, axis=0)[[0, -2]]
    xs = np.linspace(low[1] - 0.0137, high[1] + 0.0211, 19)
    ys = np.linspace(high[0] + 0.0173, low[0] - 0.0119, 13)
    return (low + high) / 2, (1, 0), xs, ys


def exact_neighbors(train, through, columns, xs, ys, k, p):
    cells = np.tile(through, (len(xs) * len(ys), 1))
    cells[:, columns] = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    return find_neighbors(train, cells, k, p)


def exact_map(near, labels, n_classes, w):
    leading = leaders(tally(labels[near.rows], inverse_distance(near.distances, w), n_classes))
    return np.where(leading.sum(axis=-1) > 1, TIE, leading.argmax(axis=-1)).T


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("p", [1, 2, 2.7, 10, np.inf])
@pytest.mark.parametrize("w", [0, 1.5])
def test_a_map_differs_from_the_model_only_by_rounding(w, p, table):
    rng = np.random.default_rng(5)
    train = TABLES[table](rng)
    labels, k, where = rng.integers(0, 3, len(train)), min(30, len(train)), a_slice(train)
    near = exact_neighbors(train, *where, min(k + 1, len(train)), p)
    differs = decision_map(search_slice(train, *where, k, p), labels, 3, w).reshape(k, -1)
    differs = differs != exact_map(near, labels, 3, w)[:k]

    steps = np.diff(near.distances, append=np.inf) / near.distances
    votes = np.sort(tally(labels[near.rows], inverse_distance(near.distances, w), 3))
    close_vote = (votes[..., -2] > votes[..., -1] * (1 - 1e-4)) & (w > 0)
    assert not (differs & ~((steps < 1e-4) | close_vote).T[:k]).any()
    assert differs.mean() < 0.01


@pytest.mark.parametrize(("n_rows", "n_classes", "k", "p"), [(2000, 50, 20, 2), (300, 2, 300, 90)])
def test_many_classes_many_rows_and_every_k(n_rows, n_classes, k, p):
    rng = np.random.default_rng(6)
    train, labels = rng.random((n_rows, 2)) * 90_000, rng.integers(0, n_classes, n_rows)
    where = a_slice(train)
    drawn = decision_map(search_slice(train, *where, k, p), labels, n_classes, 0)
    exact = exact_map(exact_neighbors(train, *where, k, p), labels, n_classes, 0)
    assert drawn.shape == (k, 13, 19)
    assert (drawn.reshape(k, -1) != exact).mean() < 0.001


@pytest.mark.parametrize("p", [1, 2, np.inf])
def test_equal_distances_go_to_the_earlier_row(p):
    rng = np.random.default_rng(7)
    train, labels = rng.integers(0, 9, (200, 2)).astype(float), rng.integers(0, 3, 200)
    where = np.zeros(2), (0, 1), np.arange(9.0), np.arange(9.0)
    exact = exact_map(exact_neighbors(train, *where, 40, p), labels, 3, 0)
    assert_array_equal(
        decision_map(search_slice(train, *where, 40, p), labels, 3, 0).reshape(40, -1), exact
    )


def test_two_against_two_is_a_tie_everywhere():
    side = np.linspace(0, 120, 25)
    assert (
        decision_map(search_slice(FILMS, FILMS[0], (0, 1), side, side, 4, 2), GENRES, 2, 0)[3]
        == TIE
    ).all()


@pytest.mark.parametrize("w", [0.1, 4])
def test_a_cell_on_a_training_row_takes_its_answer(w):
    where = FILMS[0], (0, 1), np.array([1.0]), np.array([101.0])
    assert (
        decision_map(search_slice(FILMS, *where, 4, 2), np.array([1, 0, 0, 0]), 2, w) == 1
    ).all()
    assert (value_map(search_slice(FILMS, *where, 4, 2), np.array([7.0, 1, 2, 3]), w) == 7).all()


@pytest.mark.parametrize(("w", "p"), [(0, 2), (1, 1), (4, 3.5)])
def test_value_map_follows_the_weighted_mean(w, p):
    rng = np.random.default_rng(8)
    train, values = rng.random((400, 3)), rng.normal(size=400)
    where = a_slice(train)
    exact = predict_values(exact_neighbors(train, *where, 20, p), values, w).T
    misses = np.abs(
        value_map(search_slice(train, *where, 20, p), values, w).reshape(20, -1) - exact
    )
    assert_allclose(np.quantile(misses, 0.995), 0, atol=1e-4)


@pytest.mark.parametrize(
    ("n_classes", "x", "k", "p", "code"),
    [
        (2, 0, 5, 2, "k_too_large"),
        (256, 0, 1, 2, "map_classes"),
        (2, 0, 1, 1000, "map_p"),
        (2, np.nan, 1, 2, "value_missing"),
    ],
)
def test_maps_that_cannot_be_drawn_are_refused(n_classes, x, k, p, code):
    side = np.array([x], dtype=float)
    with pytest.raises(InputError) as refusal:
        decision_map(search_slice(FILMS, FILMS[0], (0, 1), side, side, k, p), GENRES, n_classes, 0)
    assert refusal.value.code == code
