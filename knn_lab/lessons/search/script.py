"""The race as a script to take home. It makes its own data from the seed."""

import math

from knn_core.experiments.race import Course
from knn_lab import export
from knn_lab.board import Board
from knn_lab.i18n import t
from knn_lab.lessons.search.common import ROUNDING
from knn_lab.nodes import h
from knn_lab.views.code import Steps, listings

SCRIPT = """\
# {about}
from time import perf_counter

import numpy as np
from sklearn.neighbors import BallTree, KDTree, NearestNeighbors

k, p, leaf_size = {k}, {p}, {leaf_size}
X = np.random.default_rng([{seed}, 0]).random(({rows}, {dimensions}))
queries = np.random.default_rng([{seed}, 1]).random(({n_queries}, {dimensions}))

print(f"Distances computed by brute force: {{len(X):,}}")
for Tree in (KDTree, BallTree):
    tree = Tree(X, leaf_size, p=p)
    tree.reset_n_calls()
    tree.query(queries, k)
    print(f"Distances computed by {{Tree.__name__}}: {{tree.get_n_calls() / len(queries):,.0f}}")

found = []
for algorithm in ("brute", "kd_tree", "ball_tree"):
    start = perf_counter()
    model = NearestNeighbors(algorithm=algorithm, leaf_size=leaf_size, p=p).fit(X)
    built = perf_counter()
    found.append(model.kneighbors(queries, k)[0])
    building, each = 1e3 * (built - start), 1e6 * (perf_counter() - built) / len(queries)
    print(f"{{algorithm}}: {{building:.1f}} ms to build, {{each:.1f}} microseconds a query")
print("Same distances:", np.ptp(found, axis=0).max() < {rounding})
"""


def show_race_code(board: Board, steps: Steps, course: Course, n_queries: int, seed: int) -> None:
    source = SCRIPT.format(
        about=t("search.script_about"),
        k=board.k,
        p="np.inf" if math.isinf(board.p) else f"{board.p:g}",
        seed=seed,
        n_queries=n_queries,
        rounding=ROUNDING,
        **course._asdict(),
    )
    if board.events("download-script"):
        board.save("knn-lab-search.zip", export.zipped({"knn.py": source}))
    listings(board, steps, source, h("p", t("search.script_remark")))
