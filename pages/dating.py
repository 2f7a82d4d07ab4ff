"""Would Helen like this person? A real test set, and why columns must be scaled."""

import numpy as np

from knn_core.arrays import Floats
from knn_core.datasets.dataset import Dataset
from knn_core.datasets.dating import COLUMNS, dating_sources, load_dating
from knn_core.experiments.holdout import MISTAKES, Holdout, Mistake, hold_out
from knn_core.experiments.referee import Trial, fold_numbers
from knn_core.scaling import Scaling
from knn_core.scores import count_wrong
from knn_core.splits import first_rows_split, stratified_split
from knn_lab import controls, lesson
from knn_lab.board import Board, Region
from knn_lab.cache import cached
from knn_lab.i18n import t, worded
from knn_lab.lessons import dating_views as views
from knn_lab.nodes import by_k, h, note
from knn_lab.predictions import predict_test_rows
from knn_lab.sliders import knn_sliders
from knn_lab.views.answer import answer
from knn_lab.views.code import CLASSIFY, code_is_open, show_code
from knn_lab.views.errors import at_stops, error_curve, error_rate

PERSON = {"miles": 24_000.0, "gaming": 6.5, "ice_cream": 0.9}
LIMITS = {"miles": 1_000_000, "gaming": 100, "ice_cream": 100}
TEST_PERCENTS = range(5, 55, 5)


def dating(board: Board) -> None:
    person, columns = enter_person(board)
    scaling = controls.scaling_buttons(board)
    mistake = controls.select(
        board, "mistake", t("dating.mistake"), worded("dating.mistake", MISTAKES)
    )
    settings = controls.folded(board)
    source = controls.data_source(board, worded("dating.data", dating_sources()), settings)
    split = choose_split(board, settings)
    choose_axes(board, settings)
    tie = controls.tie_rule(board, settings)

    data = load_dating(source)
    holdout = split_and_scale(data, *split, scaling, mistake)
    max_k, w, p = knn_sliders(board, rows=len(holdout.train))
    near = holdout.train.explain(person, max_k, w, p)
    predicted = predict_test_rows(holdout, max_k, w, p, tie)
    right = predict_test_rows(split_and_scale(data, *split, scaling, "none"), max_k, w, p, tie)
    flipped = None if mistake == "none" else predicted != right
    wrong, total = count_wrong(predicted, holdout.test_target), len(predicted)

    about = t("dating.about", data=t(f"dating.data_{source}"), train=len(holdout.train), test=total)
    board.picture(views.slice_map(board, holdout, columns, person, near, predicted, flipped))
    board.results(
        answer(board, near, views.rating_names(), t("dating.things"), tie_break=tie),
        error_rate(board, t("errors.test"), wrong, total, error_curve(board, wrong, total)),
        note(about),
    )
    if flipped is not None:
        counts = at_stops(board, flipped.sum(axis=0))
        texts = (t("dating.flips", count=count, total=total) for count in counts)
        board.controls.insert(-1, h("p.note", by_k(texts), spoiler=True, data_testid="flips"))

    if board.tab("why", t("dating.tab_why")):
        board.more(views.why_this_verdict(board, holdout, person, near))
    if board.tab("mistakes", t("errors.matrix")):
        board.more(views.mistakes(board, holdout, predicted))
    if flipped is not None and board.tab("flips", t("dating.tab_flips")):
        board.more(views.flips(board, holdout, right, predicted))
    if board.tab("3d", t("dating.tab_3d")) and not board.hiding:
        board.follows_k = True
        board.below.append(lambda: views.view_3d(holdout, person, near.rows[: board.k]))
    if code_is_open(board):
        trial = Trial(data, fold_numbers(len(data), [holdout.split]), scaling, mistake)
        show_code(board, CLASSIFY, trial, predicted)


def enter_person(board: Board) -> tuple[Floats, tuple[int, int]]:
    """The person, typed or dragged, and the two columns that the map shows."""
    across = board.link.choice("across", COLUMNS)
    if board.link.values.get("up") == across:
        board.link.set(up=None)
    up = board.link.choice("up", [column for column in COLUMNS if column != across])
    for event in board.events("map"):
        if event["kind"] == "move":
            board.link.set(**{across: event["x"], up: event["y"]})
    fields = controls.side_by_side(board)
    person = [
        controls.number_field(board, key, t(f"dating.field_{key}"), value, (0, LIMITS[key]), fields)
        for key, value in PERSON.items()
    ]
    return np.array(person), (COLUMNS.index(across), COLUMNS.index(up))


def choose_axes(board: Board, settings: Region) -> None:
    names = dict(zip(COLUMNS, views.column_names(), strict=True))
    fields = controls.side_by_side(board, settings)
    del names[controls.select(board, "across", t("common.across"), names, into=fields)]
    controls.select(board, "up", t("common.up"), names, into=fields)


def choose_split(board: Board, settings: Region) -> tuple[int, int | None]:
    """The test set's percentage, and its seed: None takes the first rows, as the book does."""
    kinds = worded("dating.split", ("random", "first"))
    kind = controls.buttons(board, "split", t("dating.split"), kinds, into=settings)
    label = t("common.test_share")
    percent = controls.slider(board, "test", label, TEST_PERCENTS, 10, "{}%".format, settings)
    return int(percent), controls.seed_field(board, settings) if kind == "random" else None


@cached
def split_and_scale(
    data: Dataset, percent: int, seed: int | None, scaling: Scaling, mistake: Mistake
) -> Holdout:
    if seed is None:
        split = first_rows_split(len(data), len(data) * percent // 100)
    else:
        split = stratified_split(data.target, percent / 100, seed)
    return hold_out(data, split, scaling, mistake)


lesson.show("dating", dating)
