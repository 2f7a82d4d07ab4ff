"""Sweep k: training error flatters a small k, and cross-validation does not."""

from functools import partial
from typing import NamedTuple

import numpy as np

from knn_core.arrays import Floats
from knn_core.every_k import predict_classes
from knn_core.model.baselines import largest_class_wrong
from knn_core.model.training_set import TrainingSet, train_on
from knn_core.neighbors import Neighbors
from knn_core.scores import count_wrong, wilson_interval
from knn_core.search import find_neighbors
from knn_core.splits import fold_numbers
from knn_core.validation import FoldErrors
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, card, h, note
from knn_lab.board.wire import Packed
from knn_lab.lessons.choosing_k import validating
from knn_lab.lessons.choosing_k.folds import fold_picture
from knn_lab.lessons.choosing_k.study import SHAPES, Study
from knn_lab.lessons.dating.names import column_names, rating_names
from knn_lab.ui.maps import map_frames, window_around
from knn_lab.ui.plots import axis, band, key, legend, line, plot, points, regions, rule
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.errors import curve_against_k, rate_text, round_up
from knn_lab.ui.views.neighbor_map import class_legend
from knn_lab.work.cache import cached

MAP_CELLS = 64


class Sweep(NamedTuple):
    validation: FoldErrors
    training: FoldErrors
    train: TrainingSet  # the one on the map
    maps: Packed | None


def sweep_k(board: Board, study: Study, about: Node) -> None:
    n_folds, _, w, p = validating.choose_settings(board, study)
    found = board.later(sweep, study, n_folds, tuple(board.ks), w, p)
    if found is None:
        return
    wrong, total = found.training.wrong.sum(axis=0), int(found.training.sizes.sum())
    board.facts["training"] = Fact(wrong[board.k - 1] / total, rate_text(wrong[board.k - 1], total))
    rates = by_k(rate_text(count, total) for count in at_stops(board, wrong))
    training = h("p", t("choosing_k.training"), ": ", h("strong", rates, data_testid="training"))
    best = board.ks[at_stops(board, found.validation.rates).argmin()]
    lowest = t("choosing_k.lowest", k=best, rate=found.validation.rates[best - 1])
    models = len(found.training.sizes)
    whose = t(
        "choosing_k.training_of_all" if models > 1 else "choosing_k.training_of_one", n=models
    )

    board.picture(board.part("curves", curves(board, study, found)), note(whose), about)
    sizes = {"rows": len(study.open), "train": len(found.train), "total": total}
    rounds = t("learn.rounds", n=models, **sizes) if models > 1 else whose
    board.parts |= {
        "map": lambda: [first_map(study, found, enlarged=2), note(rounds)],
        "folds": partial(fold_picture, board, found.validation),
        "training": lambda: figure(t("choosing_k.training"), rates),
        "unseen": lambda: figure(t("choosing_k.on_new_rows"), board.parts["error"]()),
        "validation": lambda: figure(t("choosing_k.validation"), board.parts["error"]()),
        "best_k": lambda: best,
        "rows": lambda: len(study.open),
    }
    board.results(
        validating.validation_error(
            board, found.validation, training, h("p", lowest, data_testid="lowest")
        ),
        small_map(study, found),
    )
    validating.validation_code(board, study, n_folds)


def sweep(study: Study, n_folds: int, ks: tuple[int, ...], w: float, p: float) -> Sweep:
    models = fold_models(study, n_folds)
    wrong = [
        count_wrong(predict_classes(search_itself(train, ks[-1], p), train.target, w), train.target)
        for train in models
    ]
    training = FoldErrors(np.array(wrong), np.array([*map(len, models)]))
    train, maps = models[0], None
    if len(study.open.columns) >= 2:
        middle = tuple(np.median(train.rows, axis=0))
        maps = map_frames(train, window_around(train.rows), middle, ks, w, p, MAP_CELLS)
    return Sweep(validating.validate(study, n_folds, ks[-1], w, p), training, train, maps)


@cached
def fold_models(study: Study, n_folds: int) -> list[TrainingSet]:
    """The models of leave-one-out differ by one row, so the first stands for them all."""
    fold = fold_numbers(study.open.target, n_folds, study.seed)
    held_back = range(1 if n_folds == len(fold) else n_folds)
    return [train_on(study.open, study.scaling, np.flatnonzero(fold != i)) for i in held_back]


@cached
def search_itself(train: TrainingSet, max_k: int, p: float) -> Neighbors:
    return find_neighbors(train.scaled, train.scaled, max_k, p)


def curves(board: Board, study: Study, found: Sweep) -> Node:
    errors, joined = found.validation, partial(validating.through_stops, board)
    training = joined(found.training.rates)
    ks = np.arange(1, len(errors.rates) + 1)
    guessing = largest_class_wrong(study.open.target) / len(study.open)
    spread, (low, high) = spread_of(errors)
    top = round_up(max(high.max(), training.max()))
    if guessing < 4 * top:  # higher than that, the line would squash the curves
        top = max(top, 1.1 * guessing)
    y = axis(t("choosing_k.error"), 0, min(1, top), percent=True)
    picture = curve_against_k(
        board,
        t("choosing_k.picture_sweep"),
        y,
        joined(errors.rates),
        band(ks, joined(low), joined(high)),
        rule(y=guessing, color="muted", dashed=True),
        line(ks, training, color=3, width=2.5),
    )
    keys = [
        (key("line", "accent"), t("choosing_k.validation")),
        (key("box", "accent"), spread),
        (key("line", 3), t("choosing_k.training")),
        (key("dashed", "muted"), t("choosing_k.guessing", rate=guessing)),
    ]
    return picture, legend(keys)


def spread_of(errors: FoldErrors) -> tuple[str, tuple[Floats, Floats]]:
    """A fold of one row is 0% or 100% wrong, so leave-one-out gets an interval instead."""
    if errors.sizes.max() == 1:
        return t("choosing_k.interval"), wilson_interval(
            errors.wrong.sum(axis=0), len(errors.sizes)
        )
    return t("choosing_k.spread"), (errors.fold_rates.min(axis=0), errors.fold_rates.max(axis=0))


def figure(label: str, rate: Node) -> Node:
    return card(h("div", h("h2", label), h("p.figure", rate)))


def small_map(study: Study, found: Sweep) -> Node:
    if found.maps is None:
        return first_map(study, found)
    sliced = len(study.open.columns) > 2 and [" ", t("choosing_k.slice")]
    return card(first_map(study, found), note(t("choosing_k.first_model"), sliced))


def first_map(study: Study, found: Sweep, enlarged: float = 1) -> Node:
    """The first fold's model. `enlarged` scales its markers."""
    data, train, flat = study.open, found.train, study.open.name in SHAPES
    if found.maps is None:
        return note(t("choosing_k.no_map", columns=data.features.shape[1]))
    dating = data.name in ("book", "simulated")
    titles = ("", "") if flat else column_names() if dating else data.columns
    window = window_around(train.rows)
    picture = plot(
        "map",
        t("choosing_k.picture_map"),
        *window.axes(titles[0], titles[1]),
        regions(by_k(found.maps), MAP_CELLS),
        points(*train.rows[:, :2].T, classes=train.target, size=enlarged * (2.8 if flat else 2)),
        aspect=window.true_shape(train) if flat else None,
        classes="tall",
    )
    return [picture, class_legend(rating_names() if dating else data.classes)]
