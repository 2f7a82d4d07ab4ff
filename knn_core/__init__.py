"""k-nearest neighbours, written to be read: start at textbook.py."""

from importlib import import_module
from typing import TYPE_CHECKING

from knn_core.errors import InputError

if TYPE_CHECKING:
    from knn_core.estimators import KNNClassifier, KNNRegressor
    from knn_core.validation import error_curve

__all__ = ["InputError", "KNNClassifier", "KNNRegressor", "error_curve"]

HOMES = {"KNNClassifier": "estimators", "KNNRegressor": "estimators", "error_curve": "validation"}


def __getattr__(name: str) -> object:
    """Import on first use: the app starts sooner without scikit-learn."""
    if name not in HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"knn_core.{HOMES[name]}"), name)
