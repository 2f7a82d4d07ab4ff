"""A table and the user's choices, turned into numbers. Nothing is learnt from the rows yet."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from knn_core.arrays import Bools, Floats, Ints
from knn_core.errors import InputError, Note
from knn_core.lazy import lazy
from knn_core.model.dataset import Dataset
from knn_core.tables.copies import copied_rows, repeated_rows
from knn_core.tables.labels import number_label
from knn_core.tables.leaks import leaking_columns
from knn_core.tables.limits import MAX_CATEGORIES, MAX_CELLS, MAX_CLASSES
from knn_core.tables.notes import listed
from knn_core.tables.pacing import columns_of
from knn_core.tables.suggestions import Task, suggest_task
from knn_core.tables.table import Table, check_target

Missing = Literal["fill", "drop"]

FEWEST_ROWS = 3
SMALL_CLASS = 5  # with fewer rows, a test set of one row in five may hold none of them


@dataclass(frozen=True)
class Choices:
    """None takes the suggestion."""

    target: str | None = None
    task: Task | None = None
    features: tuple[str, ...] | None = None
    missing: Missing = "fill"
    drop_repeats: bool | None = None  # the suggestion drops copies, and keeps chance repeats


@dataclass(frozen=True)
class Feature:
    name: str
    categories: tuple[str, ...] = ()  # sorted; none for a column of numbers

    def worded(self, place: int) -> str:
        return f"{self.name} = {self.categories[place]}"

    def with_codes(self) -> str:
        """Such as "sex (0: female, 1: male)"."""
        codes = ", ".join(f"{place}: {name}" for place, name in enumerate(self.categories))
        return f"{self.name} ({codes})" if codes else self.name


@dataclass(frozen=True, eq=False)
class Problem:
    features: tuple[Feature, ...]
    values: Floats  # (rows, features): numbers, places in `categories`, and NaN where missing
    target_name: str
    target: NDArray[Any]  # places in `classes`, or values where there are none
    classes: tuple[str, ...]  # sorted as scikit-learn sorts them
    rows: Ints  # places in the table's frame
    notes: tuple[Note, ...]
    leaks: tuple[str, ...]  # features that alone give the answer

    def __len__(self) -> int:
        return len(self.rows)

    @lazy
    def dataset(self) -> Dataset:
        """The same values, gaps and all, with each text feature's codes in its name."""
        columns = tuple(feature.with_codes() for feature in self.features)
        return Dataset("yours", self.values, self.target, columns, self.classes)


def make_problem(table: Table, choices: Choices | None = None) -> Problem:
    choices = choices or Choices()
    target = choices.target or table.target
    names, notes = choose_features(table, target, choices.features)
    frame, row_notes = choose_rows(table, names, target, choices)
    check_target(frame[target])
    features, columns = zip(
        *(as_numbers(column) for _, column in columns_of(frame[names])), strict=True
    )
    if sum(len(feature.categories) or 1 for feature in features) * len(frame) > MAX_CELLS:
        raise InputError("table_too_many_categories")
    answers, classes = as_target(frame[target], choices.task or suggest_task(table.frame[target]))
    notes += row_notes + encoding_notes(table, features) + class_notes(answers, classes)
    values, rows = np.column_stack(columns), frame.index.to_numpy()
    leaks = leaking_columns(frame[names], frame[target], bool(classes))
    return Problem(features, values, target, answers, classes, rows, tuple(notes), tuple(leaks))


def choose_features(
    table: Table, target: str, chosen: tuple[str, ...] | None
) -> tuple[list[str], list[Note]]:
    if unknown := [name for name in (target, *(chosen or ())) if name not in table.frame]:
        raise InputError("table_no_such_column", columns=listed(unknown))
    advice = table.advice(target)
    wanted = set(table.frame) - set(advice) if chosen is None else set(chosen)
    names = [name for name in table.frame if name in wanted and name != target]
    if not names:
        raise InputError("table_no_features", target=target)
    left_out: dict[str, list[str]] = {}
    for name, reason in advice.items():
        if name not in wanted:
            left_out.setdefault(reason, []).append(name)
    return names, [
        Note(f"note_{why}", columns=table.listed(them)) for why, them in left_out.items()
    ]


def choose_rows(
    table: Table, names: list[str], target: str, choices: Choices
) -> tuple[pd.DataFrame, list[Note]]:
    frame, notes = table.frame[[*names, target]], []
    if count := frame[target].isna().sum():
        frame = frame.dropna(subset=target)
        notes.append(Note("note_no_target", count=count, column=table.short_names[target]))
    gaps = frame.isna().sum()
    if gaps.any():
        where = listed(
            (f"{table.short_names[name]} ({count})" for name, count in gaps[gaps > 0].items())
        )
        count = frame.isna().any(axis=1).sum() if choices.missing == "drop" else gaps.sum()
        frame = frame.dropna() if choices.missing == "drop" else frame
        notes.append(Note(f"note_missing_{choices.missing}", count=count, columns=where))
    repeats, code = repeated_rows(frame), "note_repeats_by_chance"
    if choices.drop_repeats:
        frame, code = frame[~repeats], "note_repeats_dropped"
    elif (copies := copies_among(table, frame.index, target)).any():
        repeats, code = copies, "note_copies_kept"
        if choices.drop_repeats is None:
            frame, code = frame[~copies], "note_copies"
    if repeats.any():
        notes.append(Note(code, count=repeats.sum()))
    if len(frame) < FEWEST_ROWS:
        raise InputError("table_too_few_rows", rows=len(frame), fewest=FEWEST_ROWS)
    return frame, notes


def copies_among(table: Table, rows: pd.Index, target: str) -> Bools:
    """Unused columns tell people apart too. Ids do not: copies are often numbered afresh."""
    advice = table.advice(target)
    mute = ("row_number", "id", "constant", "copy")
    telling = [name for name in table.frame if name != target and advice.get(name) not in mute]
    if not telling:
        return np.zeros(len(rows), dtype=bool)
    return copied_rows(table.frame.loc[rows, telling], table.frame.loc[rows, target])


def as_numbers(column: pd.Series) -> tuple[Feature, Floats]:
    if is_numeric_dtype(column) or column.isna().all():
        return Feature(column.name), column.to_numpy(float, na_value=np.nan)
    codes, categories = column.factorize(sort=True)
    if len(categories) > MAX_CATEGORIES:
        details = {"count": len(categories), "limit": MAX_CATEGORIES}
        raise InputError("table_feature_too_varied", column=column.name, **details)
    return Feature(column.name, tuple(categories)), np.where(codes < 0, np.nan, codes)


def as_target(column: pd.Series, task: Task) -> tuple[NDArray[Any], tuple[str, ...]]:
    numeric = is_numeric_dtype(column)
    if task == "regression":
        if not numeric:
            raise InputError("table_target_not_numbers", column=column.name)
        return column.to_numpy(), ()
    codes, classes = column.factorize(sort=True)
    if len(classes) > MAX_CLASSES:
        details = {"count": len(classes), "limit": MAX_CLASSES}
        raise InputError("table_too_many_classes", column=column.name, **details)
    return codes, tuple(map(number_label, classes) if numeric else classes)


def encoding_notes(table: Table, features: tuple[Feature, ...]) -> list[Note]:
    names = [feature.name for feature in features if feature.categories]
    return [Note("note_encoded", columns=table.listed(names))] if names else []


def class_notes(target: NDArray[Any], classes: tuple[str, ...]) -> list[Note]:
    sizes = zip(classes, np.bincount(target), strict=True) if classes else ()
    small = [f"{name} ({size})" for name, size in sizes if size < SMALL_CLASS]
    return [Note("note_small_classes", classes=listed(small))] if small else []
