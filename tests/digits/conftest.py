import pytest

from knn_core.digits import DigitReader
from knn_core.digits.training import digit_data, load


@pytest.fixture(scope="session")
def reader():
    return DigitReader(data=digit_data(book=False))


@pytest.fixture(scope="session")
def book(public_data):
    return load(public_data / "book" / "digits.zip")
