"""The decision map, as a slice through the person entered."""

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.datasets.dating import COLUMNS
from knn_core.explanation import Explanation
from knn_core.model.holdout import Holdout
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, by_k, note
from knn_lab.lessons.dating.names import column_names, rating_names
from knn_lab.lessons.dating.settings import as_tested, taken_for
from knn_lab.ui.maps import window_around
from knn_lab.ui.plots import Layer, handle, key, line, plot, points
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.neighbor_map import class_legend, explained_regions, neighbor_layers

CELLS = 96  # a class may want 30 of these maps a second, each with its own seed


def slice_map(
    board: Board,
    holdout: Holdout,
    columns: tuple[int, int],
    person: Floats,
    near: Explanation,
    predicted: Ints,
    flipped: Ints | None,
) -> Node:
    train, titles = holdout.train, column_names()
    landed = taken_for(holdout, person)
    window = window_around(holdout.data.features, columns).including(person)
    x, y = window.axes(*(titles[column] for column in columns))
    [fixed] = set(range(len(COLUMNS))) - set(columns)
    off_slice = np.abs(train.rows[:, fixed] - person[fixed]) / np.ptp(train.rows[:, fixed])
    solidity = np.interp(off_slice, (0.05, 0.3), (1, 0.35)).astype(np.float32)
    test_x, test_y = holdout.test_rows[:, columns].T
    wrong = by_k(at_stops(board, (predicted != holdout.test_target[:, None]).T))
    marked = {"shown": wrong, "spoiler": True}
    regions, absent = explained_regions(
        board, as_tested(holdout), window, person, CELLS, predicted, rating_names()
    )
    rows = points(
        *train.rows[:, columns].T.astype(np.float32), classes=train.target, size=2.8, alpha=solidity
    )
    neighbors = neighbor_layers(board, train, window, landed, near, size=4.5)
    layers = [
        points(test_x, test_y, classes=holdout.test_target, size=4.5, **marked),
        points(test_x, test_y, color="alert", size=9, style="ring", **marked),
        *neighbors,
    ]
    keys = [(key("ring", "alert"), t("dating.key_wrong"))]
    if flipped is not None:
        shown = by_k(at_stops(board, flipped.T))
        layers.append(points(test_x, test_y, size=13, style="ring", shown=shown, spoiler=True))
        keys.append((key("ring"), t("dating.key_flipped")))
    if not np.array_equal(landed, person):
        moved = np.array([person, landed])[:, columns].T
        layers.append(line(*moved, color="alert", width=3, spoiler=True))
        keys.append((key("line", "alert"), t("dating.key_moved")))
    you = handle("person", person[columns[0]], person[columns[1]], t("dating.person"), text="?")
    caption = t("dating.slice", column=titles[fixed], value=number(person[fixed]))

    def drawn(marks: list[Layer], hints: list[tuple[Node, Node]], remark: Node) -> Node:
        picture = plot(
            "map",
            caption,
            x | {"least": 0},
            y | {"least": 0},
            [regions, rows, *marks],
            aspect=window.true_shape(train),
            handles=[you],
            follows="person",
        )
        return [picture, class_legend(rating_names(), *hints), note(remark)]

    held = t("learn.third_feature", column=titles[fixed], value=number(person[fixed]))
    board.parts["training_map"] = lambda: drawn(neighbors, [], held)  # before the test set is met
    return drawn(layers, keys, [caption, absent])
