"""One feature's unit decides the neighbours, unless the columns are scaled."""

from dataclasses import replace
from functools import partial

from knn_core.experiments.measures import column_share
from knn_core.experiments.spoiling import in_other_unit
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.lessons.limits.outcome import compare, details, wrong
from knn_lab.lessons.limits.scene import dating_scene, show_map
from knn_lab.ui import controls
from knn_lab.ui.maps import window_around
from knn_lab.ui.sliders import knn_sliders
from knn_lab.work.cache import cached

MILES = 0  # the column
UNITS = [multiple * 10**power for power in range(7) for multiple in (1, 2, 5)][:-2]

convert = cached(in_other_unit)


def other_units(board: Board) -> None:
    unit = controls.slider(board, "unit", t("limits.unit"), UNITS, 1, miles, board.sliders)
    scaling = controls.scaling_buttons(board, default="none")
    scene, scaled, _ = dating_scene(board)
    holdout = convert(scaled, MILES, unit, scaling)
    _, _, p = knn_sliders(board, rows=len(holdout.train), one_k_first=True)

    titles = t("limits.unit_axis", unit=miles(unit)), scene.titles[1]
    scene = replace(scene, titles=titles, window=window_around(holdout.data.features))
    show_map(board, scene, holdout)
    wording = "limits.units_conclusion" if scaling == "none" else "limits.scaled_conclusion"
    sentence = partial(t, wording, unit=miles(unit), share=column_share(holdout, MILES, p))
    compare(board, holdout, wrong(board, scaled), t("common.scaling_minmax"), sentence)
    details(board, scene, holdout)


def miles(unit: float) -> str:
    return t("limits.one_mile" if unit == 1 else "limits.miles", count=number(unit))
