"""Tasks whose answers are worked out here again, from the same rows, without the app's search."""

import numpy as np
import pytest
from sklearn.datasets import load_iris, load_wine
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.neighbors import BallTree, KDTree, KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler

from knn_core.datasets.dating import load_dating
from knn_core.digits.disturb import Disturbance
from knn_core.digits.scoring import Exam
from knn_core.digits.training import digit_data
from knn_core.splits import fold_numbers, stratified_split
from knn_core.textbook import classify
from knn_lab.lessons.choosing_k import sealing
from knn_lab.lessons.digits.scores import trial


def wrong(rows, labels, train, test, k, scale=True, p=2):
    rows = MinMaxScaler().fit(rows[train]).transform(rows) if scale else np.asarray(rows, float)
    known, answers = rows[train], labels[train]
    return sum(classify(known, answers, rows[i], k, p) != labels[i] for i in test)


def on_split(rows, labels, share=0.2, seed=0, **settings):
    split = stratified_split(labels, share, seed)
    return wrong(rows, labels, split.train, split.test, **settings)


def dating(seed):
    data = load_dating("simulated")
    return on_split(data.features, data.target, 0.1, seed, k=5)


def iris(columns, k):
    rows, labels = load_iris(return_X_y=True)
    return on_split(np.c_[np.arange(150), rows][:, columns], labels, k=k)


def wine(scale):
    return on_split(*load_wine(return_X_y=True), k=5, scale=scale)


def moons(k):
    data, _ = sealing.shapes("moons", 0.6, 0)
    folds = PredefinedSplit(fold_numbers(data.target, 5, 0))
    said = cross_val_predict(KNeighborsClassifier(k), data.features, data.target, cv=folds)
    return (said != data.target).sum()


def digits(view, *change, p=2):
    table = trial(Exam(digit_data(), view, Disturbance(*change)))
    rows, labels, tested = table.data.features, table.data.target, np.array(table.folds) == 0
    model = KNeighborsClassifier(3, p=p).fit(rows[~tested].astype(float), labels[~tested])
    return (model.predict(rows[tested].astype(float)) != labels[tested]).sum()


def outcome(run, lesson, task):
    return run(lesson, f"task={task}", [{"name": "guess", "about": task, "option": ""}])


CHANGES = {
    ("dating", "another-seed"): lambda: (dating(0), dating(1)),
    ("choosing_k", "no-training-error"): lambda: (moons(15), moons(1)),
    ("your_data", "row-number"): lambda: (iris([1, 2], 5), iris([0, 1, 2], 5)),
    ("your_data", "wine-units"): lambda: (wine(True), wine(False)),
    ("your_data", "many-neighbors"): lambda: (iris([1, 2, 3, 4], 5), iris([1, 2, 3, 4], 50)),
    ("digits", "shift"): lambda: (digits("raw"), digits("raw", "shift", 4)),
    ("digits", "p-on-pixels"): lambda: (digits("raw"), digits("raw", p=1)),
    ("digits", "thin-pen"): lambda: (digits("raw", "thin", 2), digits("directions", "thin", 2)),
}


@pytest.mark.parametrize(("lesson", "task"), CHANGES)
def test_the_error_moves_as_the_task_says(run, lesson, task):
    before, after = CHANGES[lesson, task]()
    right = ["same", "higher", "lower"][np.sign(int(after) - int(before))]
    assert outcome(run, lesson, task).own["guess"]["right"] == right


def test_in_24_dimensions_neither_tree_can_skip_much(run):
    """The winner itself is found by the clock, so this checks the reason that the task gives."""
    rows, queries = np.split(np.random.default_rng(0).random((5020, 24)), [5000])
    for tree in (KDTree(rows, 30), BallTree(rows, 30)):
        tree.reset_n_calls()
        tree.query(queries, 5)
        assert tree.get_n_calls() / len(queries) > 4500
    assert outcome(run, "search", "ball-tree").facts["computed"].value > 4500
