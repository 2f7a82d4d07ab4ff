import numpy as np
import pytest
from sklearn.metrics import recall_score
from sklearn.neighbors import NearestCentroid

from knn_core.datasets.dating import load_dating
from knn_core.every_k import predict_classes
from knn_core.experiments import measures, spoiling, stopwatch
from knn_core.model.holdout import hold_out
from knn_core.splits import stratified_split


@pytest.fixture
def clean():
    data = load_dating("simulated")
    return hold_out(data, stratified_split(data.target, 0.3, 0), "minmax")


def predict(holdout, max_k=25):
    return predict_classes(holdout.neighbors(max_k, 2), holdout.train.target)


def test_wrong_labels_are_exactly_that_share_and_add_up(clean):
    few, many = (spoiling.with_wrong_labels(clean, share, 3) for share in (0.1, 0.3))
    changed = few.train.target != clean.train.target
    assert changed.sum() == 70
    assert (many.train.target != clean.train.target).sum() == 210
    assert (many.train.target[changed] == few.train.target[changed]).all()


def test_outliers_add_up_and_leave_the_scale_alone(clean):
    few, many = (spoiling.with_outliers(clean, count, 3) for count in (10, 50))
    assert (len(few.train), len(many.train)) == (710, 750)
    assert (many.train.rows[:710] == few.train.rows).all()
    assert (many.train.target[:710] == few.train.target).all()
    assert (many.test_scaled == clean.test_scaled).all()


def test_noise_columns_add_up(clean):
    few, many = (spoiling.with_noise_columns(clean, count, 3) for count in (2, 7))
    assert many.train.scaled.shape == (700, 10)
    assert (many.train.scaled[:, :5] == few.train.scaled).all()


def test_no_damage_changes_no_prediction(clean):
    for same in (
        spoiling.with_wrong_labels(clean, 0, 1),
        spoiling.with_outliers(clean, 0, 1),
        spoiling.with_noise_columns(clean, 0, 1),
        spoiling.with_rare_class(clean, 2, 700, "none", 1),
    ):
        assert (same.test_target == clean.test_target).all()
        assert (predict(same) == predict(clean)).all()


@pytest.mark.parametrize(("scaling", "matters"), [("none", True), ("zscore", False)])
def test_a_unit_matters_only_without_scaling(clean, scaling, matters):
    small, large = (spoiling.in_other_unit(clean, 0, unit, scaling) for unit in (1, 5000))
    assert (predict(small) != predict(large)).any() == matters
    assert (measures.column_share(small, 0, 2) > 0.99) == matters


@pytest.mark.parametrize("remedy", spoiling.REMEDIES)
def test_a_remedy_evens_the_classes_with_no_new_rare_row(clean, remedy):
    train = spoiling.with_rare_class(clean, 2, 10, remedy, 0).train
    first, second, _ = np.bincount(clean.train.target)
    sizes = {"none": [first, second, 10], "copy": [max(first, second)] * 3, "thin": [10] * 3}
    assert np.bincount(train.target).tolist() == sizes[remedy]
    assert len(np.unique(train.rows[train.target == 2], axis=0)) == 10


def test_recall_and_the_round_cloud_model_match_scikit_learn(clean):
    predicted = predict(clean)
    found, sizes = measures.found_by_class(clean, predicted)
    recalls = recall_score(clean.test_target, predicted[:, 4], average=None)
    assert found[4] / sizes == pytest.approx(recalls)
    theirs = NearestCentroid().fit(clean.train.scaled, clean.train.target)
    missed = theirs.predict(clean.test_scaled) != clean.test_target
    assert measures.nearest_mean_wrong(clean) == missed.sum()


def test_a_rare_class_hardly_shows_in_the_error():
    labels = np.repeat([0, 1], [98, 2])
    assert measures.error_in_mix(np.array([[50, 0]]), np.array([50, 50]), labels) == [0.02]


@pytest.mark.parametrize("p", [1, 2, np.inf])
def test_distances_close_up_as_dimensions_grow(clean, p):
    tables = (spoiling.with_noise_columns(clean, count, 0) for count in (0, 10, 200))
    spreads = [measures.distance_spread(table, p) for table in tables]
    assert [spread.shares.sum() for spread in spreads] == pytest.approx([1, 1, 1])
    assert np.diff([spread.closeness[0] for spread in spreads]).min() > 0.1


def test_only_a_move_beyond_the_interval_has_a_direction():
    moves = measures.directions(np.full(5, 30), np.array([30, 33, 27, 60, 5]), 300)
    assert moves == ["equal", "unclear", "unclear", "rises", "falls"]


@pytest.mark.parametrize(("ticks", "quickest"), [([0, 4, 4, 6, 6, 11], 2), ([0, 12], 12)])
def test_the_stopwatch_takes_the_quickest_run_within_its_budget(monkeypatch, ticks, quickest):
    monkeypatch.setattr(stopwatch, "clock", iter(ticks).__next__)
    assert stopwatch.timed(lambda: "done", budget=10) == ("done", quickest)
