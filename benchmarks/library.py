"""Time knn_core beside scikit-learn and FAISS: python -m benchmarks.library [--threads N]."""

import argparse
from collections.abc import Callable, Iterator
from functools import partial

import faiss
import numpy as np
from numpy.typing import NDArray
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler
from threadpoolctl import threadpool_limits

from benchmarks.library_functions import LARGE, SMALL, function_rows
from benchmarks.timing import REFERENCE, median_ms, print_table
from knn_core import KNNClassifier, error_curve
from knn_core.arrays import Floats, Ints
from knn_core.datasets.dating import load_dating
from knn_core.datasets.digit_files import DigitSplit, load_digit_files
from knn_core.scaling import fit_scaler
from knn_core.splits import stratified_split
from knn_core.validation import cross_validate
from tests.core.folding import stratified_folds

HEADER = ["Work", "knn_core, ms", "scikit-learn, ms", "Ratio", "Agree", "FAISS, ms"]
KS = range(1, 51)
ROUNDS = 3

# rows, columns, queries, k, p, kind of values
TABLES = [
    *[(100, columns, 25, 5, 2, "normal") for columns in (2, 20, 200)],
    *[(1_000, columns, 250, 5, 2, "normal") for columns in (2, 10, 20, 50, 200)],
    *[(10_000, columns, 1_000, 5, 2, "normal") for columns in (2, 10, 20, 50, 200)],
    *[(100_000, columns, 1_000, 5, 2, "normal") for columns in (2, 10, 50, 200)],
    (1_000, 5, 250, 50, 2, "normal"),
    (1_000, 200, 250, 50, 2, "normal"),
    (10_000, 5, 1_000, 50, 2, "normal"),
    (10_000, 5, 1_000, 5, 1, "normal"),
    (10_000, 50, 500, 5, 1, "normal"),
    (10_000, 5, 1_000, 5, 3, "normal"),
    (10_000, 50, 100, 5, 3, "normal"),
    (10_000, 50, 500, 5, np.inf, "normal"),
    (10_000, 10, 1_000, 5, 2, "unscaled"),
    (10_000, 4, 1_000, 5, 2, "ratings"),
    (10_000, 30, 1_000, 5, 2, "ratings"),
    (10_000, 30, 500, 5, np.inf, "ratings"),
    (10_000, 30, 500, 5, np.inf, "scaled ratings"),
]

Row = list[object]


def race(name: str, ours: Callable[[], NDArray], theirs: Callable[[], NDArray]) -> Row:
    """Take turns, so that a busy spell on the machine slows both."""
    answers: dict[str, NDArray] = {}
    our_ms: list[float] = []
    their_ms: list[float] = []
    while len(our_ms) < ROUNDS and sum(their_ms) < 2_000:
        our_ms.append(median_ms(lambda: answers.update(ours=ours()), budget_s=0.15))
        their_ms.append(median_ms(lambda: answers.update(theirs=theirs()), budget_s=0.15))
    ratio = min(their_ms) / min(our_ms)
    agree = np.isclose(answers["ours"], answers["theirs"]).mean()
    times = [f"{min(our_ms):,.1f}", f"{min(their_ms):,.1f}"]
    return [name, *times, f"{ratio:.1f}×", f"{agree:.1%}"]


def fit_and_predict(name: str, train: Floats, labels: Ints, test: Floats, k: int, p: float) -> Row:
    def run(model: Callable[..., KNNClassifier]) -> NDArray:
        return model(k, p=p).fit(train, labels).predict(test)

    return race(name, partial(run, KNNClassifier), partial(run, KNeighborsClassifier))


def faiss_ms(train: Floats, test: Floats, k: int, p: float) -> str:
    """FAISS's exhaustive float32 search alone: no checks, no vote."""
    metrics = {1: faiss.METRIC_L1, 2: faiss.METRIC_L2, np.inf: faiss.METRIC_Linf}

    def search() -> None:
        index = faiss.IndexFlat(train.shape[1], metrics.get(p, faiss.METRIC_Lp))
        index.metric_arg = p
        index.add(train)
        index.search(test, k)

    return f"{median_ms(search, budget_s=0.2):,.1f}"


def faiss_binary_ms(digits: DigitSplit, k: int) -> str:
    def search() -> None:
        index = faiss.IndexBinaryFlat(digits.train.shape[1])
        index.add(np.packbits(digits.train == 1, axis=1))
        index.search(np.packbits(digits.test == 1, axis=1), k)

    return f"{median_ms(search):,.1f}"


def digit_rows() -> Iterator[Row]:
    path = REFERENCE / "data" / "book" / "digits.zip"
    if not path.is_file():
        yield ["The book's digits: skipped, set KNN_LAB_REFERENCE", *[""] * (len(HEADER) - 1)]
        return
    digits = load_digit_files(path)
    for p in (2, 1, 3):
        name = f"The book's digits, k=3, p={p}"
        row = fit_and_predict(name, digits.train, digits.train_labels, digits.test, 3, p)
        yield [*row, faiss_binary_ms(digits, 3)]


def every_k_rows() -> Iterator[Row]:
    dating = load_dating("simulated")
    features, labels = dating.features, dating.target
    train, test = stratified_split(labels, 0.1, seed=0)
    scaled = fit_scaler(features[train], "minmax")(features)
    folds = stratified_folds(labels, 5, seed=0)

    def our_curve() -> Floats:
        return error_curve(scaled[train], labels[train], scaled[test], labels[test], max(KS))

    def loop() -> Floats:
        models = (KNeighborsClassifier(k).fit(scaled[train], labels[train]) for k in KS)
        return np.array([1 - model.score(scaled[test], labels[test]) for model in models])

    def our_folds() -> Floats:
        return cross_validate(
            features, labels, n_folds=5, seed=0, scaling="minmax", max_k=max(KS), w=0, p=2
        ).rates

    def grid_search() -> Floats:
        model = Pipeline([("scale", MinMaxScaler()), ("knn", KNeighborsClassifier())])
        search = GridSearchCV(model, {"knn__n_neighbors": KS}, cv=folds, refit=False)
        return 1 - search.fit(features, labels).cv_results_["mean_test_score"]

    yield [*race("Simulated dating: the error for 50 k", our_curve, loop), ""]
    yield [*race("The same, five-fold, beside GridSearchCV", our_folds, grid_search), ""]


def table_rows() -> Iterator[Row]:
    rng = np.random.default_rng(2026)
    for n_rows, n_columns, n_queries, k, p, kind in TABLES:
        labels = rng.integers(0, 3, n_rows + n_queries)
        rows = rng.normal(size=(len(labels), n_columns)) + rng.normal(size=(3, n_columns))[labels]
        if kind == "unscaled":
            rows *= np.geomspace(1, 30_000, n_columns)
        if kind.endswith("ratings"):
            rows = (rows + 3).round().clip(1, 5) / (1 if kind == "ratings" else 5)
        train, test = rows[:n_rows], rows[n_rows:]
        name = f"{n_rows:,} × {n_columns} {kind}, {n_queries:,} queries, k={k}, p={p}"
        row = fit_and_predict(name, train, labels[:n_rows], test, k, p)
        yield [*row, faiss_ms(train, test, k, p)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--threads", type=int, default=1, help="for BLAS and OpenMP; the app uses 1"
    )
    threads = parser.parse_args().threads
    with threadpool_limits(threads):
        print(
            f"Threads: {threads}. Agree is the share of equal answers; ties may fall otherwise.\n"
        )
        print_table(HEADER, [*digit_rows(), *every_k_rows()])
        print("Fit and predict on generated tables:\n")
        print_table(HEADER, table_rows())
        print_table(["Function", f"{SMALL:,} rows, ms", f"{LARGE:,} rows, ms"], function_rows())


if __name__ == "__main__":
    main()
