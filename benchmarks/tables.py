"""From a CSV file's bytes to its first error rate, beside pandas and scikit-learn.

Ours reads, tidies, splits and scores every k from 1 to 50. Theirs is `read_csv`, then one
`MinMaxScaler` and `KNeighborsClassifier(5)` fit and score on the same split. The tables are
generated. Memory is the peak of a fresh process that also draws the map, with its imports.
"""

import io
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import psutil
from sklearn.datasets import make_classification
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from benchmarks.timing import median_ms, print_table
from knn_core.datasets import read_table
from knn_core.decision_map import decision_map, search_slice
from knn_core.scores import count_wrong
from knn_core.tables.evaluation import make_evaluation, predict_every_k
from knn_core.tables.highlights import map_cells
from knn_core.tables.problem import make_problem

# Rows, features and decimals. The last two are as wide and as full as the limits allow.
SHAPES = [
    (1_000, 20, 4),
    (10_000, 20, 4),
    (100_000, 20, 4),
    (20_000, 249, 3),
    (5_000, 1_024, 3),
    (100_000, 139, 0),
]


def generated_csv(rows, columns, decimals):
    features, labels = make_classification(
        rows, columns, n_informative=8, n_classes=3, random_state=0
    )
    values = features.round(decimals) if decimals else (features + 5).clip(0, 9).astype(int)
    frame = pd.DataFrame(values).add_prefix("x")
    return frame.assign(label=np.array(list("abc"))[labels]).to_csv(index=False).encode()


def ours(data):
    table = read_table(data)
    evaluation = make_evaluation(make_problem(table))
    predicted = predict_every_k(evaluation.problem, evaluation.test_neighbors(50, 2), 0)
    return table, evaluation, count_wrong(predicted, evaluation.truth)[4]


def theirs(data, train, test):
    frame = pd.read_csv(io.BytesIO(data))
    features, labels = frame.iloc[:, :-1].to_numpy(), frame["label"].to_numpy()
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(5))
    score = model.fit(features[train], labels[train]).score(features[test], labels[test])
    return round((1 - score) * len(test))


def peak_megabytes(data):
    process, finished, seen = psutil.Process(), threading.Event(), []

    def watch():
        while not finished.wait(0.002):
            seen.append(process.memory_info().rss)

    threading.Thread(target=watch, daemon=True).start()
    _table, evaluation, _ = ours(data)
    train, cells = evaluation.model.train, np.linspace(0, 1, map_cells(len(evaluation.model.rows)))
    grid = search_slice(train.scaled, train.scaled[0], (0, 1), cells, cells, 50, 2)
    decision_map(grid, train.target, 3, 0)
    finished.set()
    return max(seen) / 2**20


def measure(rows, columns, decimals):
    data = generated_csv(rows, columns, decimals)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        peak = fresh.submit(peak_megabytes, data).result()
    _, evaluation, wrong = ours(data)
    split = evaluation.model.rows, evaluation.test
    our_ms, their_ms = median_ms(lambda: ours(data)), median_ms(lambda: theirs(data, *split))
    return [
        f"{rows:,} × {columns}",
        f"{len(data) / 2**20:.1f} MB",
        f"{our_ms:,.0f} ms",
        f"{their_ms:,.0f} ms",
        f"{our_ms / their_ms:.1f}",
        f"{peak:,.0f} MB",
        f"{wrong} and {theirs(data, *split)} of {len(evaluation.test):,}",
    ]


if __name__ == "__main__":
    header = ["Table", "File", "KNN Lab", "pandas + scikit-learn", "Ratio", "Peak memory"]
    print_table([*header, "Wrong at k=5"], (measure(*shape) for shape in SHAPES))
