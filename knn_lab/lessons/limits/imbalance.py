"""A rare class is outvoted, and the overall error does not say whose rows were lost."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from knn_core.arrays import Ints
from knn_core.datasets.dating import CLASSES
from knn_core.experiments.measures import error_in_mix, found_by_class
from knn_core.experiments.spoiling import REMEDIES, with_rare_class
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import number, t, worded
from knn_lab.board.nodes import Node, by_k, card, h
from knn_lab.lessons.dating.names import rating_names
from knn_lab.lessons.limits.outcome import conclude, details, predictions, two_curves, wrong
from knn_lab.lessons.limits.scene import dating_scene, show_map
from knn_lab.ui import controls
from knn_lab.ui.sliders import at_stops, knn_sliders
from knn_lab.ui.views.answer import named
from knn_lab.ui.views.class_order import in_order
from knn_lab.ui.views.errors import error_rate, rate_text
from knn_lab.work.cache import cached

KEPT = [1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 50, 75, 100, 150, math.inf]
RECALLS = """
for label, name in enumerate(CLASSES):
    said = predicted[test & (y == label)]
    print(f"Recall of {name}: {(said == label).sum()}/{len(said)}")
"""

make_rare = cached(with_rare_class)


def rare_class(board: Board) -> None:
    keep = controls.slider(board, "keep", t("limits.keep"), KEPT, 10, kept_text, board.sliders)
    names = rating_names()
    ratings = {CLASSES[label]: names[label] for label in in_order(names)}
    rare = CLASSES.index(controls.select(board, "rare", t("limits.rare"), ratings, "smallDoses"))
    remedy = controls.select(board, "remedy", t("limits.remedy"), worded("limits.remedy", REMEDIES))
    scene, clean, seed = dating_scene(board)
    had = int((clean.train.target == rare).sum())
    keep = int(min(keep, had))
    holdout = make_rare(clean, rare, keep, remedy, seed)
    knn_sliders(board, rows=len(holdout.train), one_k_first=True)

    found, sizes = found_by_class(holdout, predictions(board, holdout))
    untreated = make_rare(clean, rare, keep, "none", seed)
    baseline = clean if remedy == "none" else untreated  # a remedy is judged against none
    before = found_by_class(baseline, predictions(board, baseline))[0][:, rare]
    case = "all" if remedy == "none" and keep == had else remedy
    sentence = partial(t, f"limits.rare_{case}", had=had, keep=keep, name=names[rare])
    dashed = t("limits.all_kept" if remedy == "none" else "limits.no_remedy")
    verdict, curve = recall(board, before, found[:, rare], int(sizes[rare]), sentence, dashed)
    mix = untreated.train.target
    errors = at_stops(board, error_in_mix(found, sizes, mix))
    hidden = (t("limits.if_rare", error=error) for error in errors)
    if_rare = keep < had and h("p.note", by_k(hidden), data_testid="if-rare")

    show_map(board, scene, holdout)
    bars = recall_bars(at_stops(board, found), sizes, scene.classes)
    board.results(
        verdict,
        card(bars, h("div.short", curve), spoiler=True),
        error_rate(board, t("errors.test"), wrong(board, holdout), int(sizes.sum()), if_rare),
    )
    details(board, scene, holdout, (found_by_class,), RECALLS)


def recall(
    board: Board, before: Ints, after: Ints, size: int, sentence: Callable[..., str], baseline: str
) -> tuple[Node, Node]:
    """The rare class's conclusion and curve. Publishes the fact "recall"."""
    now, total = int(after[board.k - 1]), max(size, 1)
    board.facts["recall"] = Fact(now / total, rate_text(now, total))
    curve = two_curves(board, t("limits.recall"), before, after, total, baseline)
    return conclude(board, before, after, total, sentence), curve


def kept_text(keep: float) -> str:
    return t("limits.all") if math.isinf(keep) else number(keep)


def recall_bars(found: Ints, sizes: Ints, names: Sequence[str]) -> Node:
    listed = [(label, found[:, label].tolist(), int(sizes[label])) for label in in_order(names)]
    bars = [
        [
            h("span", named(label, names)),
            h(f"div.bar.class-{label}", style=by_k(f"width:{n / size:.0%}" for n in counts)),
            h("span", by_k(f"{n}/{size}" for n in counts), data_testid=f"recall-{label}"),
        ]
        for label, counts, size in listed
        if size
    ]
    return [h("h2", t("limits.recall_by_class")), h("div.bars", bars)]
