"""What the classifier and the regressor share: keep the training rows, and search them."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from numbers import Integral
from typing import Any

import numpy as np
from joblib import effective_n_jobs
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, validate_data

from knn_core.arrays import Bools, Floats, Ints
from knn_core.checks import check_choice, check_finite, check_k
from knn_core.errors import InputError
from knn_core.estimators.inputs import as_rows, refused_as
from knn_core.estimators.searches import build_search
from knn_core.leave_one_out import without_own
from knn_core.neighbors import Neighbors
from knn_core.weights import EXPONENTS, Weights, weigh


class KNNBase(BaseEstimator):
    """The parameters mean what they mean in scikit-learn's KNeighborsClassifier."""

    def __init__(
        self,
        n_neighbors: int = 5,
        weights: Weights | None = "uniform",
        algorithm: str = "auto",
        leaf_size: int = 30,
        p: float = 2,
        metric: str | Callable[..., float] = "minkowski",
        metric_params: dict[str, Any] | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.weights = weights
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.p = p
        self.metric = metric
        self.metric_params = metric_params
        self.n_jobs = n_jobs

    def kneighbors(
        self,
        X: ArrayLike | None = None,
        n_neighbors: int | None = None,
        return_distance: bool = True,
    ) -> Neighbors | Ints:
        """Distances and training rows, each (queries, k). Without X, of each row among the rest."""
        found = self._neighbors(X, n_neighbors)
        return found if return_distance else found.rows

    def _keep(self, X: ArrayLike, train: Floats) -> None:
        """All there is to training. k is checked here, so that it does not fail much later."""
        if isinstance(self.n_neighbors, Integral) and self.n_neighbors > len(train):
            raise InputError("k_above_samples", k=self.n_neighbors, rows=len(train))
        check_k(self.n_neighbors, len(train))
        self._check_parameters()
        self._search = build_search(
            train, self.algorithm, self.leaf_size, self.p, self.metric, self.metric_params
        )
        with refused_as("table_unusable"):
            validate_data(self, X, skip_check_array=True)  # notes the columns' names
        self._train = train
        self.n_samples_fit_, self.n_features_in_ = train.shape

    def _check_parameters(self) -> None:
        if not (self.weights is None or callable(self.weights)):
            check_choice("weights", self.weights, tuple(EXPONENTS))
        usable = {
            "leaf_size": isinstance(self.leaf_size, Integral) and self.leaf_size >= 1,
            "metric": isinstance(self.metric, str) or callable(self.metric),
            "metric_params": isinstance(self.metric_params, dict | None),
            "n_jobs": isinstance(self.n_jobs, Integral | None) and self.n_jobs != 0,
        }
        for name in usable:
            if not usable[name]:
                raise InputError("parameter_unusable", name=name, value=getattr(self, name))

    def _neighbors(self, X: ArrayLike | None, k: int | None = None) -> Neighbors:
        check_is_fitted(self)
        self._check_parameters()
        k = self.n_neighbors if k is None else k
        check_k(k, self.n_samples_fit_ - (X is None))
        if X is None:
            return without_own(
                self._search_in_threads(self._train, k + 1), np.arange(len(self._train))
            )
        queries = as_rows(X, self.metric)
        if queries.shape[1] != self.n_features_in_:
            model, given = type(self).__name__, queries.shape[1]
            raise InputError(
                "feature_count", model=model, given=given, expected=self.n_features_in_
            )
        with refused_as("table_unusable"):
            validate_data(self, X, skip_check_array=True, reset=False)
        return self._search_in_threads(queries, k)

    def _search_in_threads(self, queries: Floats, k: int) -> Neighbors:
        n_threads = min(effective_n_jobs(self.n_jobs), len(queries))
        if n_threads == 1:
            return self._search(queries, k)
        check_finite(queries)  # here, a fault still has its own row number
        with ThreadPoolExecutor(n_threads) as threads:
            parts = threads.map(self._search, np.array_split(queries, n_threads), [k] * n_threads)
        return Neighbors(*map(np.vstack, zip(*parts, strict=True)))

    def _weigh(self, distances: Floats) -> Floats:
        return weigh(distances, self.weights or "uniform")

    def _neighbors_and_ties(self, X: ArrayLike) -> tuple[Neighbors, Bools]:
        """The k neighbours, and whether a row that was left out is as near as the k-th."""
        check_is_fitted(self)
        k = self.n_neighbors
        check_k(k, self.n_samples_fit_)
        found = self._neighbors(X, min(k + 1, self.n_samples_fit_))
        return found.first(k), found.tied_with_next()[:, k - 1]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "n_samples_fit_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = self.metric != "precomputed"
        tags.input_tags.pairwise = tags.input_tags.positive_only = self.metric == "precomputed"
        return tags
