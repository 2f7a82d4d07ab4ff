import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.sparse import csr_array
from sklearn.exceptions import NotFittedError
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.utils.estimator_checks import check_estimator

from knn_core import InputError, KNNClassifier, KNNRegressor, error_curve
from knn_core.neighbors import plain_search

FILMS = [[1, 101], [5, 89], [108, 5], [115, 8]]
GENRES = ["romance", "romance", "action", "action"]
ALGORITHMS = ["auto", "brute", "kd_tree", "ball_tree"]


def by_rank(distances):
    """Weights that depend on k, and not only on each distance."""
    return np.ones_like(distances) * np.arange(distances.shape[1], 0, -1)


def gaussian(distances):
    return np.exp(-(distances**2) / 20)


def table(seed=0, n_columns=4):
    rng = np.random.default_rng(seed)
    train, test = rng.normal(size=(120, n_columns)), rng.normal(size=(40, n_columns))
    return train, rng.choice(list("abc"), 120), test, rng.choice(list("abcd"), 40)


@pytest.mark.filterwarnings("ignore:invalid value encountered in cast")  # its infinite label
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("model", [KNNClassifier(), KNNRegressor()])
def test_check_estimator(model):
    assert {result["status"] for result in check_estimator(model)} <= {"passed", "skipped"}


@given(
    seed=st.integers(0, 1000),
    n_columns=st.sampled_from([1, 3, 12]),
    settings=st.fixed_dictionaries(
        {
            "n_neighbors": st.integers(1, 120),
            "weights": st.sampled_from(["uniform", "distance", None, gaussian]),
            "algorithm": st.sampled_from(ALGORITHMS),
            "leaf_size": st.integers(1, 40),
            "p": st.sampled_from([1, 1.5, 2, 3, np.inf]),
        }
    ),
)
def test_scikit_learn_gives_the_same_answers(seed, n_columns, settings):
    train, labels, test, truth = table(seed, n_columns)
    ours = KNNClassifier(**settings).fit(train, labels)
    referee = KNeighborsClassifier(**settings).fit(train, labels)
    assert_array_equal(ours.kneighbors(test)[1], referee.kneighbors(test)[1])
    assert_allclose(ours.predict_proba(test), referee.predict_proba(test), atol=1e-7)
    assert_array_equal(ours.predict(test), referee.predict(test))
    assert ours.score(test, truth, np.arange(40)) == referee.score(test, truth, np.arange(40))
    assert ours.score(test, truth) == (referee.predict(test) == truth).mean()

    values = np.sin(train) if seed % 2 else np.sin(train[:, 0])
    expected = KNeighborsRegressor(**settings).fit(train, values).predict(test)
    assert_allclose(KNNRegressor(**settings).fit(train, values).predict(test), expected, atol=1e-7)


@pytest.mark.parametrize(
    "settings",
    [
        {"metric": "manhattan", "p": 7},
        {"metric": "chebyshev"},
        {"metric": "cosine"},
        {"metric": "canberra", "algorithm": "ball_tree"},
        {"metric": "mahalanobis", "metric_params": {"VI": np.diag([1.0, 2, 3, 4])}},
        {"metric_params": {"w": np.array([1.0, 2, 3, 4])}, "p": 3},
        {"metric_params": {"p": 3}, "p": None},
        {"metric": lambda a, b: np.abs(a - b).sum()},
        {"n_jobs": 2},
    ],
)
def test_other_metrics_and_threads(settings):
    train, labels, test, _ = table()
    distances, rows = KNNClassifier(**settings).fit(train, labels).kneighbors(test)
    expected = KNeighborsClassifier(**settings).fit(train, labels).kneighbors(test)
    assert_allclose(distances, expected[0])
    assert_array_equal(rows, expected[1])


@pytest.mark.parametrize("algorithm", ["auto", "brute", "ball_tree"])
@pytest.mark.parametrize(
    "settings",
    [
        {"metric": "mahalanobis", "metric_params": {"V": np.diag([1.0, 2, 3, 4]) + 0.5}},
        {"metric": "seuclidean", "metric_params": {"V": np.array([1.0, 2, 3, 4])}},
        {"metric_params": {"w": np.array([1.0, 2, 3, 4])}, "p": 1},
        {"metric": "p", "p": 3},
    ],
)
def test_the_algorithm_does_not_change_a_metric(settings, algorithm):
    train, labels, test, _ = table()
    found = KNNClassifier(algorithm=algorithm, **settings).fit(train, labels).kneighbors(test)
    referee = KNeighborsClassifier(algorithm="ball_tree", **settings)
    assert_allclose(found, referee.fit(train, labels).kneighbors(test))


@pytest.mark.parametrize("estimator", [KNNClassifier, KNNRegressor])
def test_sparse_precomputed_distances_are_refused(estimator):
    dense, model = pairwise_distances(FILMS), estimator(1, metric="precomputed")
    with pytest.raises(InputError, match="dense"):
        model.fit(csr_array(dense), [0, 0, 1, 1])
    with pytest.raises(InputError, match="dense"):
        model.fit(dense, [0, 0, 1, 1]).predict(csr_array(dense))


def test_parameters_cannot_turn_a_named_metric_into_another():
    with pytest.raises(InputError, match="takes no metric_params"):
        KNNClassifier(1, metric="euclidean", metric_params={"p": 3}).fit(FILMS, GENRES)


def test_precomputed_distances_and_sparse_tables():
    train, labels, test, _ = table()
    expected = KNNClassifier().fit(train, labels).predict(test)
    model = KNNClassifier(metric="precomputed").fit(pairwise_distances(train), labels)
    assert_array_equal(model.predict(pairwise_distances(test, train)), expected)
    model = KNNClassifier().fit(csr_array(train), labels)
    assert_array_equal(model.predict(csr_array(test)), expected)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(
    ("unit", "offset", "p"),
    [(1, 0, 1), (1, 1.7e9, 2), (30_000, 0, 90), (1e40, 0, 10), (1e-40, 0, 10)],
)
def test_every_algorithm_orders_equal_distances_by_row(unit, offset, p, algorithm):
    train, test = np.random.default_rng(1).integers(0, 4, (2, 200, 3)) * unit + offset
    found = KNNClassifier(7, algorithm=algorithm, p=p).fit(train, np.zeros(200)).kneighbors(test)
    assert_array_equal(found, plain_search(train * 1.0, test * 1.0, 7, p))


def test_other_metrics_order_equal_distances_by_row():
    train, test = np.random.default_rng(1).integers(0, 2, (2, 200, 8)).astype(float)
    model = KNNClassifier(7, metric="hamming").fit(train, np.zeros(200))
    assert_array_equal(
        model.kneighbors(test, return_distance=False), plain_search(train, test, 7).rows
    )


def test_without_queries_each_training_row_is_left_out():
    train, labels, _, _ = table()
    expected = KNeighborsClassifier().fit(train, labels).kneighbors(n_neighbors=3)
    assert_allclose(KNNClassifier().fit(train, labels).kneighbors(n_neighbors=3), expected)


def test_the_new_film_is_explained():
    (vote,) = KNNClassifier(3).fit(FILMS, GENRES).explain([[101, 20]])
    assert (vote.prediction, vote.tally) == ("action", {"action": 2, "romance": 1})
    assert (vote.tied, vote.last_place_tied) == ([], False)
    assert vote.rows.tolist() == [2, 3, 1]
    assert vote.labels.tolist() == ["action", "action", "romance"]
    assert_allclose(vote.distances, [16.55, 18.44, 118.22], atol=0.005)


@pytest.mark.parametrize(("tie_break", "winner"), [("first", "action"), ("nearest", "romance")])
def test_a_tied_vote_is_reported_and_follows_the_rule(tie_break, winner):
    model = KNNClassifier(4, tie_break=tie_break).fit(FILMS, GENRES)
    (vote,) = model.explain([[3, 95]])
    assert vote.tied == ["action", "romance"]
    assert vote.prediction == model.predict([[3, 95]])[0] == winner


def test_a_mean_is_explained():
    (mean,) = KNNRegressor(2, "distance").fit([[1], [3], [-3]], [10, 50, 0]).explain([[0]])
    assert mean.prediction == pytest.approx(20)
    assert (mean.values.tolist(), mean.weights.tolist()) == ([10, 50], [1, 1 / 3])
    assert mean.last_place_tied


@pytest.mark.parametrize("weights", ["distance", lambda distances: 1 / distances**2])
def test_rows_equal_to_the_query_share_the_whole_vote(weights):
    model = KNNClassifier(4, weights).fit([[0], [0], [1e-9], [1e-9]], list("abcc"))
    assert model.predict_proba([[0]]).tolist() == [[0.5, 0.5, 0]]


def test_one_class_and_a_constant_column():
    model = KNNClassifier(2).fit([[1, 5], [2, 5], [3, 5]], ["only"] * 3)
    assert model.predict([[9, 9]]).tolist() == ["only"]
    assert model.predict_proba([[9, 9]]).tolist() == [[1]]


def test_grid_search_over_a_pipeline_of_data_frames():
    train, labels, _, _ = table()
    frame, target = pd.DataFrame(train, columns=list("wxyz")), pd.Series(labels, dtype="category")

    def scores(model):
        pipeline = make_pipeline(MinMaxScaler().set_output(transform="pandas"), model)
        name = pipeline.steps[-1][0]
        grid = {f"{name}__n_neighbors": [1, 4], f"{name}__weights": ["uniform", "distance"]}
        return GridSearchCV(pipeline, grid, cv=3).fit(frame, target).cv_results_["mean_test_score"]

    assert_allclose(scores(KNNClassifier()), scores(KNeighborsClassifier()))


def test_reordered_columns_are_refused():
    frame = pd.DataFrame(FILMS, columns=["fights", "kisses"])
    with pytest.raises(InputError, match="same order"):
        KNNClassifier(1).fit(frame, GENRES).predict(frame[["kisses", "fights"]])


@pytest.mark.parametrize("settings", [{}, {"algorithm": "kd_tree"}, {"metric": "cosine"}])
def test_a_model_keeps_its_own_rows_and_survives_pickling(settings):
    train, labels, test, _ = table()
    model = KNNClassifier(**settings).fit(train, labels)
    expected = model.predict(test)
    train[:] = 0
    assert_array_equal(pickle.loads(pickle.dumps(model)).predict(test), expected)


@pytest.mark.parametrize("weights", ["uniform", "distance", by_rank])
def test_error_curve_is_a_scikit_learn_loop(weights):
    train, labels, test, truth = table()
    referees = [KNeighborsClassifier(k, weights=weights, p=3) for k in range(1, 21)]
    expected = [(model.fit(train, labels).predict(test) != truth).mean() for model in referees]
    assert_allclose(error_curve(train, labels, test, truth, 20, weights, p=3), expected)


@pytest.mark.parametrize("model", [KNNClassifier, KNNRegressor])
@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"n_neighbors": 5}, "k_above_samples"),
        ({"n_neighbors": 0}, "k_not_whole"),
        ({"n_neighbors": "3"}, "k_not_whole"),
        ({"p": 0.5}, "p_too_small"),
        ({"weights": "near"}, "unknown_choice"),
        ({"algorithm": "fast"}, "unknown_choice"),
        ({"leaf_size": 0}, "parameter_unusable"),
        ({"n_jobs": 0}, "parameter_unusable"),
        ({"metric": "crow"}, "metric_unusable"),
        ({"metric": "cosine", "algorithm": "kd_tree"}, "metric_unusable"),
        ({"metric": "correlation", "query": [[1, 1]]}, "metric_unusable"),
        ({"weights": lambda d: d[:, 0]}, "weights_shape"),
        ({"weights": lambda d: -d}, "weights_values"),
        ({"weights": lambda d: 0 * d}, "weights_values"),
        ({"X": [[1, 2], [3, np.nan], [5, 6], [7, 8]]}, "value_missing"),
        ({"X": [[1, 2], [3], [5, 6], [7, 8]]}, "table_unusable"),
        ({"X": [["a", "b"]] * 4}, "table_unusable"),
        ({"X": []}, "table_unusable"),
        ({"X": csr_array((4, 10**8))}, "sparse_too_large"),
        ({"y": [0, 1]}, "target_length"),
        ({"y": [0, 1, np.nan, 1]}, "target_unusable"),
        ({"y": ["a", None, "b", "a"]}, "target_unusable"),
        ({"y": pd.Series(["a", None, "b", "a"])}, "target_unusable"),
        ({"y": ["a", np.nan, "b", "a"]}, "target_unusable"),
        ({"query": [[1, np.inf]]}, "value_too_large"),
        ({"query": [[1, None]], "algorithm": "ball_tree"}, "value_missing"),
        ({"query": [[1, 2, 3]]}, "feature_count"),
        ({"query": [1, 2]}, "table_unusable"),
    ],
)
def test_bad_input_is_an_input_error(model, changes, code):
    given = {"X": FILMS, "y": [0, 0, 1, 1], "query": [[9, 1]], "n_neighbors": 3} | changes
    X, y, query = given.pop("X"), given.pop("y"), given.pop("query")
    with pytest.raises(InputError) as refusal:
        model(**given).fit(X, y).predict(query)
    assert refusal.value.code == code
    assert pickle.loads(pickle.dumps(refusal.value)).translate("zh") != str(refusal.value)


def test_text_labels_are_not_scored_against_numbers():
    with pytest.raises(InputError, match="text"):
        error_curve(FILMS, list("1122"), FILMS, [1, 1, 2, 2], max_k=3)


@pytest.mark.parametrize("model", [KNNClassifier(), KNNRegressor()])
def test_an_unfitted_model_says_so(model):
    with pytest.raises(NotFittedError):
        model.score(FILMS, [0, 0, 1, 1])
    with pytest.raises(NotFittedError):
        model.explain(FILMS)
