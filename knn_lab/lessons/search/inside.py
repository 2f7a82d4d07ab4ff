"""A tree's boxes or balls, level by level, and those that the search opens."""

from typing import Any

import numpy as np

from knn_core.arrays import Bools, Floats
from knn_core.datasets.shapes import generated_shapes
from knn_core.experiments import trees
from knn_core.experiments.trees import METHODS, TREES, Balls, Boxes, Method, Work
from knn_core.experiments.trial import new_row_trial
from knn_core.model.dataset import Dataset
from knn_core.model.training_set import TrainingSet, train_on
from knn_lab.board import Board, Fact, Region
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, card, cells, first_k, h, note, table
from knn_lab.lessons.search.common import LEAF_SIZES, agreement, method_name
from knn_lab.lessons.search.script import COUNTER
from knn_lab.ui import controls
from knn_lab.ui.maps import Window
from knn_lab.ui.plots import Layer, boxes, key, legend, outlines, points
from knn_lab.ui.sliders import knn_sliders
from knn_lab.ui.views.answer import answer
from knn_lab.ui.views.code import code_is_open, show_code
from knn_lab.ui.views.conclusion import conclusion
from knn_lab.ui.views.neighbor_map import neighbor_layers, unit_ball
from knn_lab.ui.views.probe import probe_map, probe_place
from knn_lab.work.cache import cached

ROWS = 400
WINDOW = Window((0, 1), (-1.5, 1.5), (-1.5, 1.5))
COUNTING = """
from sklearn.neighbors import BallTree, KDTree

{counter}
tree = {tree}(X[~test], leaf_size={leaf_size}, p=P)
print("Distances computed:", distances_computed(tree, X[-1], K, P))
"""

asking_about = cached(new_row_trial)


def inside_a_tree(board: Board) -> None:
    kinds = {method: method_name(method) for method in METHODS[1:]}
    method = controls.buttons(board, "tree", t("search.tree"), kinds)
    leaf_size = int(controls.slider(board, "leaf_size", t("search.leaf_size"), LEAF_SIZES, 10))
    data, train = generate(controls.seed_field(board, controls.folded(board)))
    first_slider = board.sliders.slot()
    max_k, w, p = knn_sliders(board, rows=ROWS, k=20, one_k_first=True)
    board.parameters = {"algorithm": repr(method), "leaf_size": str(leaf_size)}

    tree = trees.build(method, train.rows, leaf_size, p)
    level = trees.at_level(choose_level(board, trees.depth(tree), first_slider))
    nodes = trees.shapes(tree, level)
    query = probe_place(board, WINDOW, start=(0.56, 0.38))
    near = train.explain(query, max_k, w, p)
    work = trees.work(tree, query[None], board.ks, p)
    opened, measured = work.opened[:, level], work.opened[:, trees.leaf_of_each_row(tree)]

    x, y = train.rows.T.astype(np.float32)
    layers = [
        *node_layers(nodes, opened, p),
        points(x, y, classes=train.target, size=2.8, alpha=0.55),
        points(x, y, classes=train.target, size=3.4, shown=by_k(measured), spoiler=True),
        *neighbor_layers(board, train, WINDOW, query, near, size=4.5),
    ]
    keys = [(key("box", "accent"), t("search.key_opened")), (key("dashed"), t("answer.ball"))]
    drawn = probe_map(t(f"search.picture_{method}"), WINDOW, data.columns, query, layers, aspect=1)
    board.picture(
        board.part("tree", [drawn, legend(keys)]), note(t("search.about_tree", rows=ROWS))
    )
    board.results(
        board.part("work", work_done(board, method, work, opened)),
        answer(board, near, data.classes, t("limits.things")),
        note(t(f"search.how_{method}")),
    )
    if board.tab("same", t("search.tab_same")):
        board.more(same_distances(train, query, max_k, leaf_size, p))
    if code_is_open(board):
        steps = trees.build, type(nodes).gaps, trees.open_nodes
        ending = COUNTING.format(counter=COUNTER, tree=TREES[method].__name__, leaf_size=leaf_size)
        show_code(board, asking_about(data, tuple(query)), near.winners[None], ending, steps=steps)


@cached
def generate(seed: int) -> tuple[Dataset, TrainingSet]:
    data = generated_shapes("blobs", ROWS, 0.4, seed)
    return data, train_on(data)


def choose_level(board: Board, depth: int, into: Region) -> int:
    """A smaller tree may lack the link's level; it then shows its leaves."""
    level = min(board.link.whole("level", depth, 0, ROWS, usable=depth), depth)
    texts = [*map(str, range(depth)), t("search.leaves", level=depth)]
    slider = controls.slider_node("level", t("search.level"), range(depth + 1), level, texts=texts)
    into(slider)
    return level


def node_layers(nodes: Boxes | Balls, opened: Bools, p: float) -> list[Layer]:
    looks: list[dict[str, Any]] = [
        {"color": "muted", "width": 1, "fill": 0},
        {"color": "accent", "width": 2, "fill": 0.16, "shown": by_k(opened), "spoiler": True},
    ]
    if isinstance(nodes, Balls):
        return [outlines(nodes.centres, nodes.radii, *unit_ball(p).T, **look) for look in looks]
    (left, bottom), (right, top) = nodes.low.T, nodes.high.T
    return [boxes(left, right, bottom, top, **look) for look in looks]


def work_done(board: Board, method: Method, work: Work, opened: Bools) -> Node:
    """`opened` is for the level drawn. Publishes the fact "computed"."""
    counts = work.computed.tolist()
    headlines = [
        t("search.computed_one" if n == 1 else "search.computed_count", count=n) for n in counts
    ]
    now = board.ks.index(board.k)
    board.facts["computed"] = Fact(counts[now], headlines[now])
    sizes = {"rows": ROWS, "nodes": opened.shape[1]}
    sentences = (
        t(
            f"search.opens_{method}",
            opened=n,
            measured=rows,
            centres=centres,
            skipped=ROWS - rows,
            **sizes,
        )
        for n, rows, centres in zip(opened.sum(axis=1), work.rows, work.centres, strict=True)
    )
    return conclusion(by_k(headlines), by_k(sentences))


def same_distances(train: TrainingSet, query: Floats, max_k: int, leaf_size: int, p: float) -> Node:
    searches = (trees.build(method, train.rows, leaf_size, p) for method in METHODS)
    found = np.vstack([trees.search(built, query[None], max_k) for built in searches])
    rows = (
        cells(place, *(f"{distance:.6f}" for distance in distances))
        for place, distances in enumerate(found.T.tolist(), start=1)
    )
    headings = [t("search.neighbor"), *map(method_name, METHODS)]
    listed = table(t("search.tab_same"), headings, first_k(rows))
    remark = h("p", agreement(trees.disagreement(found)), data_testid="agreement")
    return h("div.cards", card(listed), card(remark, note(t("search.shrinking"))))
