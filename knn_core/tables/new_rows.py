"""Rows without an answer, typed or uploaded, read just as the training table was."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from knn_core.arrays import Floats
from knn_core.errors import InputError
from knn_core.tables.columns import check_finite, first_cell, numbers_and_words, with_decimal
from knn_core.tables.grid import Grid, Source, read_grid
from knn_core.tables.labels import label_key
from knn_core.tables.layout import Layout, lay_out
from knn_core.tables.limits import MAX_NEW_ROWS, MAX_TITLE_ROWS
from knn_core.tables.notes import Note, listed
from knn_core.tables.numbers import MISSING
from knn_core.tables.options import NO_HEADER, ReadOptions
from knn_core.tables.problem import Feature, Problem
from knn_core.tables.table import Table

UNKNOWN = -2  # the place of a category that the table does not have


class NewRows(NamedTuple):
    cells: pd.DataFrame  # as they were written
    values: Floats  # as in `Problem.values`
    notes: list[Note]


def read_new_rows(source: Source, table: Table, problem: Problem) -> NewRows:
    """Columns are matched by name or, where the file has no names, by their order."""
    grid = read_grid(source, ReadOptions())
    if (header := header_row(grid, table)) is not None:
        grid = grid._replace(reading=replace(grid.reading, header=header))
    layout = with_decimal(lay_out(grid), table.reading.decimal)
    if len(layout.cells) > MAX_NEW_ROWS:
        raise InputError("table_too_long", limit=MAX_NEW_ROWS)
    cells = None
    if NO_HEADER in (layout.reading.header, table.reading.header):
        cells = columns_by_order(grid.cells.loc[layout.cells.index], table, problem)
    if cells is None:
        cells = columns_by_name(layout, problem)
    values, notes = as_values(cells, problem.features, layout.reading.decimal or ".")
    return NewRows(layout.cells, values, layout.notes + notes)


def header_row(grid: Grid, table: Table) -> int | None:
    """Knowing the table, we can tell a header from a row even in a file of one line."""
    names = {label_key(name) for name in table.frame}
    for row, cells in grid.cells.head(MAX_TITLE_ROWS).iterrows():
        if sum(label_key(cell) in names for cell in cells) >= min(2, len(cells)):
            return row
    return NO_HEADER if len(grid.cells) == 1 else None


def columns_by_order(cells: pd.DataFrame, table: Table, problem: Problem) -> pd.DataFrame | None:
    """The rows may hold the features alone, all but the target, or all of the table's columns."""
    wanted = [feature.name for feature in problem.features]
    without_target = [name for name in table.frame if name != problem.target_name]
    last_filled = np.flatnonzero(cells.ne("").any())[-1]
    for width in (last_filled + 1, cells.shape[1]):
        for names in (wanted, without_target, list(table.frame)):
            if len(names) == width:
                return cells.iloc[:, :width].set_axis(names, axis=1)[wanted]
    return None


def columns_by_name(layout: Layout, problem: Problem) -> pd.DataFrame:
    cells, wanted = layout.cells, [feature.name for feature in problem.features]
    named = {label_key(name): name for name in cells if name not in layout.unnamed}
    found = {name: name if name in cells else named.get(label_key(name)) for name in wanted}
    if layout.reading.header == NO_HEADER:
        raise InputError("new_rows_width", found=cells.shape[1], expected=len(wanted))
    if absent := [name for name, match in found.items() if match is None]:
        raise InputError("new_rows_lack_columns", columns=listed(absent))
    return cells[list(found.values())].set_axis(wanted, axis=1)


def as_values(
    cells: pd.DataFrame, features: tuple[Feature, ...], decimal: str
) -> tuple[Floats, list[Note]]:
    columns, notes = [], []
    for feature in features:
        column = cells[feature.name]
        if feature.categories:
            values = category_places(column, feature.categories)
            if len(unknown := column[values == UNKNOWN]):
                notes.append(Note("note_new_category", count=len(unknown), **first_cell(unknown)))
        else:
            values, words = numbers_and_words(column, decimal)
            if len(words):
                raise InputError("table_not_a_number", **first_cell(words))
            check_finite(column, values)
        columns.append(values)
    if gaps := sum(np.isnan(values).sum() for values in columns):
        notes.append(Note("note_new_gaps", count=gaps))
    return np.column_stack(columns), notes


def category_places(cells: pd.Series, categories: tuple[str, ...]) -> Floats:
    by_key = {label_key(category): place for place, category in enumerate(categories)}
    exact = dict.fromkeys(MISSING, np.nan) | {name: place for place, name in enumerate(categories)}
    codes, texts = cells.factorize()
    places = [exact.get(text, by_key.get(label_key(text), UNKNOWN)) for text in texts]
    return np.array(places, dtype=float)[codes]
