"""Brute force against the trees, as the rows, the dimensions or the leaves grow."""

import math
from itertools import groupby

import numpy as np

from knn_core.arrays import Floats
from knn_core.experiments import trees
from knn_core.experiments.race import Course, Race, affordable_queries, race
from knn_core.experiments.trees import METHODS
from knn_core.pieces import pace
from knn_lab.board import Board, Fact
from knn_lab.board.i18n import number, t, worded
from knn_lab.board.nodes import Node, card, cells, h, note, table
from knn_lab.lessons.search.common import LEAF_SIZES, agreement, method_name
from knn_lab.lessons.search.script import show_race_code
from knn_lab.ui import controls
from knn_lab.ui.plots import Layer, axis, legend, line, mark, plot, points, rule
from knn_lab.ui.sliders import knn_sliders
from knn_lab.ui.views.code import code_is_open
from knn_lab.ui.views.conclusion import conclusion
from knn_lab.work import cache

# A tree holds Python's lock while it is built, so the largest must take only a moment.
SETTINGS = {
    "rows": (100, 200, 500, 1_000, 2_000, 5_000, 10_000),
    "dimensions": (1, 2, 3, 4, 6, 8, 12, 16, 24),
    "leaf_size": LEAF_SIZES,
}
DEFAULT = Course(rows=5_000, dimensions=3, leaf_size=30)
MEASURES = ("query", "computed", "build")
MARKS = (3, 2, 4)  # the methods' colours and shapes


def race_over(board: Board, varied: str) -> None:
    course = Course(*(setting_slider(board, name, varied) for name in SETTINGS))
    measure = controls.buttons(board, "plot", t("search.plot"), worded("search.plot", MEASURES))
    board.controls(note(t("search.product")))
    seed = controls.seed_field(board, controls.folded(board))
    knn_sliders(board, rows=course.rows, votes=False)
    board.follows_k = True
    board.parameters = {"leaf_size": str(course.leaf_size)}

    courses = [course._replace(**{varied: stop}) for stop in SETTINGS[varied]]
    n_queries = affordable_queries(courses, board.p)
    settings = n_queries, board.k, board.p, seed
    races = board.later(run_in_turn, tuple(courses), *settings, mostly_python=True)
    if races is None:
        return
    now = races[courses.index(course)]
    board.parameters["algorithm"] = f"'auto' → {now.automatic!r}"

    board.picture(
        chart(varied, getattr(course, varied), measure, races),
        legend(zip(map(mark, MARKS), map(method_name, METHODS), strict=True)),
        note(t("search.about_race", queries=n_queries, k=board.k)),
    )
    quickest = winner(board, now, where_trees_win(varied, races))
    board.results(board.part("comparison", quickest), scores(now))
    if board.tab("table", t("search.tab_table")):
        board.more(every_race(varied, measure, races))
    if code_is_open(board):
        show_race_code(
            board, (race, trees.build, trees.search, trees.open_nodes), course, n_queries, seed
        )


def setting_slider(board: Board, name: str, varied: str) -> int:
    into = board.sliders if name == varied else board.controls
    label, default = t(f"search.{name}"), getattr(DEFAULT, name)
    return int(controls.slider(board, name, label, SETTINGS[name], default, number, into))


def run_in_turn(
    courses: tuple[Course, ...], queries: int, k: int, p: float, seed: int
) -> list[Race]:
    """Each race is cached too, so a moving slider wastes little."""
    work = [course.rows * course.dimensions for course in courses]
    races = []
    for done, course in enumerate(courses):
        pace.get().report(sum(work[:done]) / sum(work))
        races.append(cache.call(race, course, queries, k, p, seed))
    return races


def figures(result: Race) -> dict[str, Floats]:
    """Each measure, in the unit that its name gives."""
    values = 1e6 * result.query_seconds, result.computed.round(), 1e3 * result.build_seconds
    return dict(zip(MEASURES, values, strict=True))


def rounded(value: float) -> str:
    return f"{value:,.0f}" if value >= 10 or value.is_integer() else f"{value:.1f}"


def winner(board: Board, now: Race, overall: str) -> Node:
    """Publishes the facts "winner" and "computed"."""
    times, names = figures(now)["query"], [method_name(method) for method in METHODS]
    sentence = t(
        "search.tree_wins" if now.winner else "search.brute_wins",
        brute=rounded(times[0]),
        tree=rounded(times[1:].min()),
    )
    evidence = t("answer.with_reason", name=names[now.winner], reason=sentence)
    options: dict[str, str] = dict(zip(METHODS, names, strict=True))
    # Where the trees skip next to nothing, brute force is the sound guess whatever the clock says.
    sound = METHODS[:1] if now.computed[1:].min() > 0.9 * now.computed[0] else ()
    board.facts["winner"] = Fact(METHODS[now.winner], evidence, options, tuple(sound))
    board.facts["computed"] = Fact(now.computed[1], rounded(now.computed[1]))
    return conclusion(
        [mark(MARKS[now.winner]), names[now.winner]],
        t("search.both", here=sentence, overall=overall),
    )


def where_trees_win(varied: str, races: list[Race]) -> str:
    wins = {stop: bool(result.winner) for stop, result in zip(SETTINGS[varied], races, strict=True)}
    if len(set(wins.values())) == 1:
        return t("search.trees_always" if races[0].winner else "search.trees_never")
    runs = [list(stops) for won, stops in groupby(wins, wins.get) if won]
    spans = ("–".join(map(number, sorted({run[0], run[-1]}))) for run in runs)
    return t(f"search.trees_win_{varied}", spans=", ".join(spans))


def scores(now: Race) -> Node:
    rows = [
        cells(t(f"search.unit_{measure}"), *map(rounded, values), data_testid=f"scores-{measure}")
        for measure, values in figures(now).items()
    ]
    headings = [t("search.measure"), *(t(f"search.short_{method}") for method in METHODS)]
    repaid = t("search.repaid", queries=now.queries_to_repay) if now.winner else ""
    return card(
        table(t("search.measure"), headings, rows, "scores"),
        h("p", t("search.automatic", method=method_name(now.automatic)), data_testid="automatic"),
        h("p", agreement(now.disagreement), data_testid="agreement"),
        note(repaid),
        spoiler=True,
    )


def chart(varied: str, chosen: int, measure: str, races: list[Race]) -> Node:
    stops = np.array(SETTINGS[varied])
    values = np.array([figures(result)[measure] for result in races])
    low, high = math.floor(np.log10(values.min())), math.ceil(np.log10(values.max() * 1.1))
    layers: list[Layer] = []
    for label, curve in zip(MARKS, values.T, strict=True):
        layers += [
            line(stops, curve, color=label, width=3, spoiler=True),
            points(stops, curve, classes=[label] * len(stops), size=5.5, spoiler=True),
        ]
    setting, unit = t(f"search.{varied}"), t(f"search.unit_{measure}")
    ticks = [(stop, number(stop)) for stop in SETTINGS[varied]]
    return plot(
        "race",
        t("search.picture_race", measure=unit, setting=setting),
        axis(setting, stops[0] / 1.1, stops[-1] * 1.1, log=True, named=ticks),
        axis(unit, 10.0**low, 10.0**high, log=True),
        rule(x=chosen, color="muted", dashed=True),
        layers,
    )


def every_race(varied: str, measure: str, races: list[Race]) -> Node:
    """The chart's numbers."""
    rows = [
        cells(number(stop), *map(rounded, figures(result)[measure]), method_name(result.automatic))
        for stop, result in zip(SETTINGS[varied], races, strict=True)
    ]
    unit = t(f"search.unit_{measure}")
    headings = [t(f"search.{varied}"), *map(method_name, METHODS), t("search.auto_picks")]
    return h("div.cards", card(h("h2", unit), table(unit, headings, rows)))
