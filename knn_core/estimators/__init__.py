"""The algorithm's steps behind scikit-learn's interface."""

from knn_core.estimators.classifier import KNNClassifier
from knn_core.estimators.regressor import KNNRegressor

__all__ = ["KNNClassifier", "KNNRegressor"]
