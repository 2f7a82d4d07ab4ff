"""From the link to a tested model. The link names columns by their place, never by their text."""

from dataclasses import dataclass, replace
from typing import Any

from pandas.api.types import is_numeric_dtype

from knn_core import InputError
from knn_core.scaling import Scaling
from knn_core.tables.evaluation import (
    MAX_LEAVE_ONE_OUT,
    TINY_TABLE,
    Evaluation,
    Testing,
    make_evaluation,
)
from knn_core.tables.headings import told_apart
from knn_core.tables.pacing import columns_of
from knn_core.tables.problem import Choices, Missing, make_problem
from knn_core.tables.suggestions import Task, can_be_target, suggest_task
from knn_core.tables.table import Table
from knn_lab.board import Board, Region
from knn_lab.board.i18n import language, t, worded
from knn_lab.lessons.your_data.reading import column_places, read_as_asked
from knn_lab.lessons.your_data.sheets import carry_settings_over
from knn_lab.lessons.your_data.source import (
    NOT_ABOUT_THE_TABLE,
    Source,
    last_good,
    remember_settings,
)
from knn_lab.lessons.your_data.work import ready
from knn_lab.ui import controls
from knn_lab.work.cache import cached
from knn_lab.work.workbench import workbench

TASKS: tuple[Task, ...] = ("classification", "regression")
MISSING: tuple[Missing, ...] = ("fill", "drop")
DROP_REPEATS = {"copies": None, "keep": False, "drop": True}
TESTINGS: tuple[Testing, ...] = ("split", "leave_one_out")
TEST_PERCENTS = range(5, 55, 5)

shared_problem = cached(make_problem)  # by every scaling and seed


@dataclass(frozen=True)
class Study:
    """A table, with everything that follows from the visitor's settings."""

    source: Source
    table: Table
    evaluation: Evaluation
    reading_controls: Region
    summary: Region
    row_control: Region  # this and the next are filled once the row is known
    view_controls: Region

    @property
    def target_title(self) -> str:
        return self.table.short_names[self.evaluation.problem.target_name]

    def file_rows(self, rows: Any) -> Any:
        """From places in the problem to the row numbers that a spreadsheet shows."""
        return self.table.file_rows.to_numpy()[self.evaluation.problem.rows[rows]]


def set_up(board: Board, source: Source) -> Study:
    """A setting that leaves nothing to learn from is explained and taken back."""
    try:
        study = follow_link(board, source)
    except InputError as error:
        board.notices.append(t("your_data.undone", why=error.translate(language.get())))
        kept = {key: board.link.values.get(key) for key in (*NOT_ABOUT_THE_TABLE, "data")}
        earlier = last_good(board)  # the same, if the table was left before they were tried
        board.link.values = {} if earlier | kept == board.link.values | kept else earlier
        board.link.set(**kept)
        board.controls.clear()
        study = follow_link(board, source)
    remember_settings(board)
    return study


def follow_link(board: Board, source: Source) -> Study:
    carry_settings_over(board, source)
    table, reading_controls = read_as_asked(board, source)
    first_fields, view_controls = controls.side_by_side(board), Region()
    target = choose_target(board, table, first_fields)
    summary = board.controls.slot()
    scaling = controls.scaling_buttons(board)
    board.controls(view_controls)
    folded = controls.folded(board)
    choices = Choices(
        target=target,
        task=choose_task(board, table, target, folded),
        missing=buttons(board, "missing", MISSING, folded),
        drop_repeats=choose_repeats(board, folded),
    )
    flipped = column_places(board, "flip", table)
    testing = choose_testing(board, table, folded)
    evaluation = ready(board.later(evaluate, table, choices, flipped, scaling, *testing))
    return Study(source, table, evaluation, reading_controls, summary, first_fields, view_controls)


def buttons(board: Board, key: str, options: Any, into: Region, default: Any = None) -> Any:
    name = "your_data." + key.rstrip("0123456789")
    return controls.buttons(board, key, t(name), worded(name, options), default, into)


def choose_target(board: Board, table: Table, into: Region) -> str:
    names = list(table.frame)
    titles = told_apart(names, 24)  # the field is narrow
    options = {str(place): titles[place] for place in possible_targets(table)}
    suggested = str(names.index(table.target))
    label = t("your_data.target")
    return names[int(controls.select(board, "target", label, options, suggested, into))]


@cached
def possible_targets(table: Table) -> list[int]:
    return [
        place
        for place, (name, column) in enumerate(columns_of(table.frame))
        if name == table.target or (can_be_target(column) and table.useless.get(name) != "constant")
    ]


def choose_task(board: Board, table: Table, target: str, into: Region) -> Task:
    if not is_numeric_dtype(table.frame[target]):
        return "classification"
    key = f"kind{table.frame.columns.get_loc(target)}"
    return buttons(board, key, TASKS, into, likely_task(table, target))


@cached
def likely_task(table: Table, target: str) -> Task:
    return suggest_task(table.frame[target])


def choose_repeats(board: Board, into: Region) -> bool | None:
    options = worded("choices.repeats", DROP_REPEATS)
    chosen = controls.buttons(board, "repeats", t("your_data.repeats"), options, into=into)
    return DROP_REPEATS[chosen]


def choose_testing(board: Board, table: Table, into: Region) -> tuple[Testing, float, int]:
    testing: Testing = "split"
    if len(table.frame) <= MAX_LEAVE_ONE_OUT:
        tiny = table.frame[table.target].count() <= TINY_TABLE
        testing = buttons(board, "testing", TESTINGS, into, "leave_one_out" if tiny else "split")
    if testing == "leave_one_out":
        return testing, 0, controls.seed_field(board, into)
    label = t("common.test_share")
    percent = controls.slider(board, "test", label, TEST_PERCENTS, 20, "{}%".format, into)
    return testing, percent / 100, controls.seed_field(board, into)


def evaluate(
    table: Table,
    choices: Choices,
    flipped: frozenset[int],
    scaling: Scaling,
    testing: Testing,
    test_share: float,
    seed: int,
) -> Evaluation:
    """`flipped` are the columns where the visitor goes against our advice."""
    advice = table.advice(choices.target or table.target)
    used = [
        name for place, name in enumerate(table.frame) if (name in advice) == (place in flipped)
    ]
    with workbench(8 * table.frame.size):
        problem = shared_problem(table, replace(choices, features=tuple(used)))
        return make_evaluation(problem, scaling, testing, test_share, seed)
