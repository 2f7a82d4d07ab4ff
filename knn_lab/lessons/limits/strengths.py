"""KNN assumes no shape, and takes new rows as they come."""

from functools import partial

import numpy as np

from knn_core.datasets.shapes import SHAPES
from knn_core.experiments.measures import nearest_mean_wrong
from knn_lab.board import Board
from knn_lab.board.i18n import number, t, worded
from knn_lab.board.nodes import note
from knn_lab.lessons.limits.outcome import compare, details, wrong
from knn_lab.lessons.limits.scene import generate, generated_scene, show_map
from knn_lab.ui import controls
from knn_lab.ui.sliders import knn_sliders

SHAPE_ROWS = 600
NOISES = [step / 20 for step in range(21)]
ROW_COUNTS = [*range(50, 200, 10), *range(200, 500, 25), *range(500, 1001, 100)]


def odd_shapes(board: Board) -> None:
    shapes = worded("limits.shape", SHAPES)
    shape = controls.buttons(board, "shape", t("limits.shape"), shapes, "spirals", classes="pairs")
    n_classes = 2
    if shape in ("spirals", "blobs"):
        n_classes = int(controls.slider(board, "classes", t("limits.classes"), range(2, 11), 5))
    noise = controls.slider(board, "noise", t("limits.noise"), NOISES, 0.1, into=board.sliders)
    seed = controls.seed_field(board, controls.folded(board))
    holdout = generate(shape, SHAPE_ROWS, noise, seed, n_classes)
    max_k, _, _ = knn_sliders(board, rows=len(holdout.train), one_k_first=True)

    scene = generated_scene(holdout.data)
    show_map(board, scene, holdout)
    round_clouds = np.full(max_k, nearest_mean_wrong(holdout))
    sentence = partial(t, "limits.shapes_conclusion", classes=n_classes)
    compare(board, holdout, round_clouds, t("limits.nearest_mean"), sentence)
    details(board, scene, holdout)


def more_rows(board: Board) -> None:
    label, fewest = t("limits.rows"), ROW_COUNTS[0]
    rows = int(controls.slider(board, "rows", label, ROW_COUNTS, 200, number, board.sliders))
    board.controls(note(t("limits.refit")))
    seed = controls.seed_field(board, controls.folded(board))
    first, holdout = (generate("spirals", count, 0.15, seed, 4) for count in (fewest, rows))
    knn_sliders(board, rows=fewest, k=3, one_k_first=True)

    scene = generated_scene(holdout.data)
    show_map(board, scene, holdout)
    wording = "limits.rows_conclusion" if rows > fewest else "limits.rows_fewest"
    sentence = partial(t, wording, added=rows - fewest, fewest=fewest)
    compare(board, holdout, wrong(board, first), t("limits.first_rows", rows=fewest), sentence)
    details(board, scene, holdout)
