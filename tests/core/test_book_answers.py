import pandas as pd
import pytest

from knn_core import KNNClassifier, error_curve
from knn_core.datasets.digit_files import load_digit_files
from knn_core.scaling import fit_scaler
from knn_core.splits import first_rows_split


@pytest.fixture(scope="module")
def digits(public_data):
    return load_digit_files(public_data / "book" / "digits.zip")


@pytest.mark.parametrize("p", [1, 2, 3])
def test_digits(digits, p):
    wrong = (946 * error_curve(*digits, max_k=5, p=p)).round()
    assert wrong[[0, 2, 4]].tolist() == [13, 12, 19]


def test_digits_through_the_classifier(digits):
    model = KNNClassifier(3).fit(digits.train, digits.train_labels)
    assert (model.predict(digits.test) != digits.test_labels).sum() == 12


def test_dating(public_data):
    table = pd.read_csv(public_data / "book" / "datingTestSet.txt", sep="\t", header=None)
    features, ratings = table.iloc[:, :3].to_numpy(), table[3]
    train, test = first_rows_split(1000, 100)
    scaled = fit_scaler(features[train], "minmax")(features)
    rates = error_curve(scaled[train], ratings[train], scaled[test], ratings[test], max_k=5)
    assert rates[[0, 2, 3, 4]].tolist() == [0.08, 0.05, 0.03, 0.05]
