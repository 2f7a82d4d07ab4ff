"""The race as code to take home. It makes its own data from the seed."""

import inspect
import math

from knn_core.experiments.race import Course
from knn_core.experiments.trees import open_nodes
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import h
from knn_lab.lessons.search.common import ROUNDING
from knn_lab.ui.export.charts import RACE, chart
from knn_lab.ui.export.handout import Handout, Piece, translated
from knn_lab.ui.export.textbook import textbook_source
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
DATA = """\
import numpy as np

k, p, leaf_size = {k}, {p}, {leaf_size}
X = np.random.default_rng([{seed}, 0]).random(({rows}, {dimensions}))
queries = np.random.default_rng([{seed}, 1]).random(({n_queries}, {dimensions}))
"""
TABLE = """\
import pandas as pd

pd.DataFrame(X, columns=[f"x{i + 1}" for i in range(X.shape[1])])
"""
FIRST_QUERY = """

k_nearest(X, queries[0], k, p)
"""
COUNTS = f"""\
from sklearn.neighbors import BallTree, KDTree

{COUNTER}
counts = {{"brute force": len(X)}}
for Tree in (KDTree, BallTree):
    tree = Tree(X, leaf_size, p=p)
    counts[Tree.__name__] = np.mean([distances_computed(tree, query, k, p) for query in queries])
for name, count in counts.items():
    print("Distances computed by", f"{{name}}: {{count:,.0f}}")
"""
TIMES = f"""\
from time import perf_counter

from sklearn.neighbors import NearestNeighbors

found = []
for algorithm in ("brute", "kd_tree", "ball_tree"):
    start = perf_counter()
    model = NearestNeighbors(algorithm=algorithm, leaf_size=leaf_size, p=p).fit(X)
    built = perf_counter()
    found.append(model.kneighbors(queries, k)[0])
    building, each = 1e3 * (built - start), 1e6 * (perf_counter() - built) / len(queries)
    print(f"{{algorithm}}: {{building:.1f}}", "ms to build,", f"{{each:.1f}}", "us a query")
print("Same distances:", np.ptp(found, axis=0).max() < {ROUNDING})
"""


def show_race_code(board: Board, steps: Steps, course: Course, n_queries: int, seed: int) -> None:
    p = "np.inf" if math.isinf(board.p) else f"{board.p:g}"
    data = DATA.format(k=board.k, p=p, seed=seed, n_queries=n_queries, **course._asdict())
    pieces = (
        Piece("seeded", data),
        Piece("table", TABLE, in_script=False),
        Piece("textbook", textbook_source(True) + FIRST_QUERY, in_script=False),
        Piece("counts", translated(COUNTS)),
        Piece("times", translated(TIMES)),
        chart(RACE),
    )
    handout = Handout(t("search.script_about"), pieces)
    listings(board, steps, handout, h("p", t("search.script_remark")))
