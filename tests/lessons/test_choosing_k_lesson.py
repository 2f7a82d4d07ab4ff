import re

import numpy as np
import pytest
from sklearn.model_selection import PredefinedSplit, validation_curve
from sklearn.neighbors import KNeighborsClassifier

from knn_core.datasets.builtin_digits import builtin_digits
from knn_core.datasets.dating import load_dating
from knn_core.experiments.choosing_k import rows_of
from knn_core.splits import fold_numbers
from knn_lab.lessons.choosing_k import sealing
from knn_lab.lessons.dating.settings import TEST_PERCENTS, split_and_scale
from knn_lab.lessons.limits import scene
from knn_lab.lessons.your_data.handover import OwnTable
from tests.lessons.reading import everything, text

OPENING = [{"name": "commit"}, {"name": "open"}]


def shared(rows, others):
    return {row.tobytes() for row in rows} & {row.tobytes() for row in others}


@pytest.mark.parametrize(("seed", "rows"), [(0, 1000), (7, 1000), (1, 200), (2, 777)])
def test_no_page_scores_the_sealed_people(seed, rows):
    data = rows_of(load_dating("simulated"), np.arange(rows))
    open_rows, sealed = sealing.dating(data, seed)
    tests = [split_and_scale(data, percent, seed, "none", "none") for percent in TEST_PERCENTS]
    scored = np.vstack([each.test_rows for each in [*tests, scene.split_and_scale(data, seed)]])
    assert len(sealed) >= rows // 100
    assert len(open_rows) + len(sealed) == rows
    assert not shared(sealed.features, np.vstack([scored, open_rows.features]))


def test_no_page_scores_the_sealed_digits_or_points():
    assert not shared(sealing.digits(False, 0)[1].features, builtin_digits()[2])
    open_rows, sealed = sealing.shapes("moons", 0.6, 0)
    scored = scene.generate("moons", 600, 0.6, 0, 2).test_rows
    assert shared(open_rows.features, scored)
    assert len(sealed) == 60
    assert not shared(sealed.features, scored)


def test_openings_are_counted_whichever_link_leads_to_the_rows(run):
    kept = run("choosing_k", "experiment=sealed", OPENING).kept
    for query, times in [("noise=0.6&seed=0", 1), ("noise=0.65", 0), ("folds=10&k=9", 1)]:
        board = run("choosing_k", f"experiment=sealed&{query}", kept=kept)
        assert text(board, "times-opened") == f"Times opened: {times}"


@pytest.mark.parametrize("seed", [4, 5, 6])
def test_the_recommended_k_can_be_chosen_and_tested(run, seed):
    view = f"data=blobs&seed={seed}"
    k, rate = re.search(r"k = (\d+): (.*)\.", text(run("choosing_k", view), "lowest")).groups()
    board = run("choosing_k", f"{view}&k={k}&experiment=sealed", OPENING)
    assert (board.k, board.notices) == (int(k), [])
    assert text(board, "error-rate").endswith(rate)


@pytest.mark.parametrize("seed", range(4))
def test_no_cell_is_lower_than_the_best(run, seed):
    board = run("choosing_k", f"experiment=grid&data=blobs&seed={seed}")
    nodes = [node["attributes"] for node in everything(board) if isinstance(node, dict)]
    titles = [node["title"] for node in nodes if node.get("data-testid", "").startswith("cell-")]
    assert len(titles) == 110
    lowest = min(int(re.search(r"(\d+)/", title)[1]) for title in titles)
    assert f" {lowest}/180" in text(board, "winner")


def test_the_training_error_is_that_of_all_the_folds(run):
    data, _ = sealing.shapes("blobs", 0.6, 4)
    folds = PredefinedSplit(fold_numbers(data.target, 5, 4))
    ks = {"param_name": "n_neighbors", "param_range": [25]}
    right, _ = validation_curve(KNeighborsClassifier(), data.features, data.target, cv=folds, **ks)
    wrong = round((1 - right.mean()) * 720)
    assert text(run("choosing_k", "data=blobs&seed=4&k=25"), "training").startswith(f"{wrong}/720")


def test_your_data_has_not_scored_the_sealed_rows():
    data, scored = load_dating("simulated"), np.arange(1000) % 5 == 0
    _, sealed = sealing.own_table(OwnTable(data, scored), 0)
    assert len(sealed) == 100
    assert not shared(sealed.features, data.features[scored])


def test_a_sealed_set_keeps_the_name_under_which_browsers_have_counted_its_openings(run):
    board = run("choosing_k", "experiment=sealed&data=digits", events=[{"name": "commit"}])
    assert list(board.kept) == ["sealed-43346cc0f38a4197"]
