"""The race as a script to take home. It makes its own data from the seed."""

import inspect
import math

from knn_core.experiments.race import Course
from knn_core.experiments.trees import open_nodes
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import h
from knn_lab.lessons.search.common import ROUNDING
from knn_lab.ui import export
from knn_lab.ui.views.code import Steps, listings

# For both of the lesson's scripts, which have NumPy as np.
COUNTER = f"""
{inspect.getsource(open_nodes)}

def distances_computed(tree, query, k, p):
    rows, order, nodes, bounds = tree.get_arrays()
    first_leaf, balls = len(nodes) // 2, isinstance(tree, BallTree)
    if balls:
        gaps = (np.linalg.norm(bounds[0] - query, p, axis=1) - nodes["radius"]).clip(min=0)
    else:
        gaps = np.linalg.norm(query.clip(*bounds) - query, p, axis=1)
    edges = [0, *nodes["idx_end"][first_leaf:]]
    opened = np.array(open_nodes(gaps, edges, np.linalg.norm(rows[order] - query, p, axis=1), k))
    centres = 1 + 2 * (opened < first_leaf).sum() if balls else 0
    return centres + np.diff(edges)[opened[opened >= first_leaf] - first_leaf].sum()

"""
SCRIPT = """\
# {about}
from time import perf_counter

import numpy as np
from sklearn.neighbors import BallTree, KDTree, NearestNeighbors

k, p, leaf_size = {k}, {p}, {leaf_size}
X = np.random.default_rng([{seed}, 0]).random(({rows}, {dimensions}))
queries = np.random.default_rng([{seed}, 1]).random(({n_queries}, {dimensions}))

{counter}
print(f"Distances computed by brute force: {{len(X):,}}")
for Tree in (KDTree, BallTree):
    tree = Tree(X, leaf_size, p=p)
    count = np.mean([distances_computed(tree, query, k, p) for query in queries])
    print(f"Distances computed by {{Tree.__name__}}: {{count:,.0f}}")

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
        counter=COUNTER,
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
