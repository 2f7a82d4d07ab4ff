import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer, MinMaxScaler

from knn_core.datasets.shapes import SHAPES, generated_shapes
from knn_core.experiments.choosing_k import (
    peeking_and_honest,
    repeated_splits,
    search_each_split,
    wrong_in_each_split,
)
from knn_core.model.baselines import largest_class_wrong


@pytest.mark.parametrize(
    ("scaling", "scaler"), [("none", FunctionTransformer), ("minmax", MinMaxScaler)]
)
def test_each_split_agrees_with_scikit_learn(scaling, scaler):
    data = generated_shapes("blobs", 120, 0.8, seed=3)
    splits = repeated_splits(data, n_test=30, repeats=5, seed=1)
    wrong = wrong_in_each_split(
        data, splits, search_each_split(data, splits, scaling, 90, 1.5), w=1
    )
    assert len({*map(tuple, splits.test)}) == 5
    for train, test, counts in zip(*splits, wrong, strict=True):
        for k in (1, 8, 90):
            model = make_pipeline(scaler(), KNeighborsClassifier(k, weights="distance", p=1.5))
            said = model.fit(data.features[train], data.target[train]).predict(data.features[test])
            assert counts[k - 1] == (said != data.target[test]).sum()


def test_peeking_takes_each_splits_own_best_k():
    assert peeking_and_honest(np.array([[1, 5], [4, 2]])) == (1.5, 2.5)


def test_guessing_the_largest_class():
    assert largest_class_wrong(np.array([2, 0, 2, 1, 2])) == 2


@pytest.mark.parametrize("shape", SHAPES)
def test_more_rows_keep_the_earlier_ones(shape):
    few, many = (generated_shapes(shape, rows, 0.3, seed=5) for rows in (20, 50))
    assert (many.features[:20] == few.features).all()
