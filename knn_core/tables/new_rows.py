"""Rows without an answer, typed or uploaded, read just as the training table was."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from knn_core.arrays import Bools, Floats
from knn_core.errors import InputError, Note
from knn_core.pieces import pace
from knn_core.tables.cells import Grid, Source, read_bytes, read_grid
from knn_core.tables.columns import (
    Numbers,
    Style,
    check_finite,
    decimal_doubt,
    first_cell,
    read_numbers,
    with_decimal,
)
from knn_core.tables.labels import label_key
from knn_core.tables.layout import Layout, lay_out
from knn_core.tables.limits import MAX_NEW_ROWS, MAX_TITLE_ROWS
from knn_core.tables.notes import listed
from knn_core.tables.numbers import MISSING, is_word
from knn_core.tables.options import NO_HEADER, ReadOptions
from knn_core.tables.problem import Problem
from knn_core.tables.table import Table

UNKNOWN = -2  # the place of a category that the table does not have
FAR = 0.5  # outside a column's range by this share of its width
SHEETS_TRIED = 8


@dataclass(frozen=True, eq=False)
class NewRows:
    cells: pd.DataFrame  # as they were written, under their own headings
    values: Floats  # as in `Problem.values`
    notes: list[Note]
    sheet: str | None
    sheets: tuple[str, ...]
    answered: bool  # the rows have their target already


def read_new_rows(
    source: Source, table: Table, problem: Problem, sheet: str | None = None
) -> NewRows:
    """Of a workbook's sheets, the first that fits the model and has no answers yet."""
    data = read_bytes(source)
    first = read_grid(data, ReadOptions(sheet=sheet))
    fitting, errors = [], []
    for name in first.sheets[:SHEETS_TRIED] if first.sheets and not sheet else [sheet]:
        try:
            same = name == first.reading.sheet
            grid = first if same else read_grid(data, ReadOptions(sheet=name))
            fitting.append(rows_of(grid, table, problem))
        except InputError as error:
            errors.append(error)
    if not fitting:
        raise errors[0]
    return min(fitting, key=lambda rows: rows.answered)


def rows_of(grid: Grid, table: Table, problem: Problem) -> NewRows:
    """Columns are matched by name or, where the file has no names, by their order."""
    header = header_row(grid, table, problem)
    layout = lay_out(grid._replace(reading=replace(grid.reading, header=header, skip_rows=False)))
    if len(layout.cells) > MAX_NEW_ROWS:
        raise InputError("table_too_long", limit=MAX_NEW_ROWS)
    cells = None
    if NO_HEADER in (header, table.reading.header):
        cells = columns_by_order(grid.cells.loc[layout.cells.index], table, problem)
    if cells is None:
        cells = columns_by_name(layout, problem)
    values, notes = as_values(cells, table, problem, with_decimal(layout, table.reading.decimal))
    target = cells.get(problem.target_name)
    answered = target is not None and not target.isin(MISSING).any()
    sheet = grid.reading.sheet
    return NewRows(layout.as_written(), values, layout.notes + notes, sheet, grid.sheets, answered)


def header_row(grid: Grid, table: Table, problem: Problem) -> int:
    """A row with the table's names, or else a first row with nothing that a feature could hold."""
    names = {label_key(name) for name in table.frame}
    features = {label_key(feature.name) for feature in problem.features}
    top = grid.cells.head(MAX_TITLE_ROWS)
    rows = [[label_key(cell) for cell in row if cell] for row in top.to_numpy().tolist()]
    for number, keys in zip(top.index, rows, strict=True):
        if features <= set(keys) or len(names & set(keys)) > max(1, len(keys) / 2):
            return int(number)
    known = {label_key(name) for feature in problem.features for name in feature.categories}
    words = all(is_word(key) and key not in known and not key[:1].isdigit() for key in rows[0])
    full = len(rows[0]) >= len(features) or len(rows[0]) == top.shape[1]
    return int(top.index[0]) if words and full and len(rows) > 1 else NO_HEADER


def columns_by_order(cells: pd.DataFrame, table: Table, problem: Problem) -> pd.DataFrame | None:
    """The rows may hold the features alone, all but the target, or all of the table's columns."""
    wanted = [feature.name for feature in problem.features]
    without_target = [name for name in table.frame if name != problem.target_name]
    last_filled = np.flatnonzero(cells.ne("").any())[-1]
    for width in (last_filled + 1, cells.shape[1]):
        for names in (wanted, without_target, list(table.frame)):
            if len(names) == width:
                return cells.iloc[:, :width].set_axis(names, axis=1)
    return None


def columns_by_name(layout: Layout, problem: Problem) -> pd.DataFrame:
    cells, wanted = layout.cells, [feature.name for feature in problem.features]
    if layout.reading.header == NO_HEADER:
        raise InputError("new_rows_width", found=cells.shape[1], expected=len(wanted))
    named = {label_key(name): name for name in cells if name not in layout.unnamed}
    found = {
        name: match
        for name in (*wanted, problem.target_name)
        if (match := name if name in cells else named.get(label_key(name)))
    }
    if absent := [name for name in wanted if name not in found]:
        raise InputError("new_rows_lack_columns", columns=listed(absent))
    return cells[list(found.values())].set_axis(list(found), axis=1)


def as_values(
    cells: pd.DataFrame, table: Table, problem: Problem, reading: ReadOptions
) -> tuple[Floats, list[Note]]:
    columns, numbers, notes = [], [], []
    for feature, known in zip(problem.features, problem.values.T, strict=True):
        pace.get().between_pieces()
        column = cells[feature.name]
        if feature.categories:
            values = category_places(column, feature.categories)
            if len(unknown := column[values == UNKNOWN]):
                notes.append(Note("note_new_category", count=len(unknown), **first_cell(unknown)))
        else:
            numbers.append(numbers_as_in(table, column, reading))
            values, percent = numbers[-1].values, column.str.contains("[%％]").to_numpy()
            scale = percent_scale(values, percent, known, numbers[-1].style.unit == "%")
            if len(scaled := column[scale != 1]):
                read_as = f"{(values * scale)[scale != 1][0]:.12g}"
                notes.append(Note("note_new_percent", read_as=read_as, **first_cell(scaled)))
            values = values * scale
        columns.append(values)
    rows = np.column_stack(columns)
    notes += filter(None, [decimal_doubt(numbers), far_note(rows, problem)])
    if gaps := np.isnan(rows).sum():
        notes.append(Note("note_new_gaps", count=gaps))
    return rows, notes


def numbers_as_in(table: Table, cells: pd.Series, reading: ReadOptions) -> Numbers:
    """With the unit of the table's column, and its decimal mark if it had one of its own."""
    style = table.contents.styles.get(cells.name, Style())
    if style.decimal == table.reading.decimal:
        style = style._replace(decimal=reading.decimal or ".")
    numbers = read_numbers(cells, style, bool(reading.sheet))
    if len(numbers.words):
        raise InputError("table_not_a_number", **first_cell(numbers.words))
    check_finite(cells, numbers.values)
    return numbers


def percent_scale(values: Floats, percent: Bools, known: Floats, known_percent: bool) -> Floats:
    """A spreadsheet stores 95% as 0.95, so a side that has no % sign may hold fractions."""
    unlike = (percent != known_percent) & (np.abs(values) > 0)
    sizes = np.abs(known[np.abs(known) > 0])
    if not unlike.any() or not len(sizes):
        return np.ones(len(values))
    scale = 100 if known_percent else 0.01
    apart = np.log(np.median(np.abs(values[unlike])) / np.median(sizes))
    fractions = not known_percent and sizes.max() <= 1
    return np.where(unlike & (fractions or abs(apart + np.log(scale)) < abs(apart)), scale, 1)


def far_note(rows: Floats, problem: Problem) -> Note | None:
    """Far from every row of the table, the nearest ones say little."""
    low, high = np.fmin.reduce(problem.values), np.fmax.reduce(problem.values)
    far = np.maximum(low - rows, rows - high) > FAR * (high - low)
    far &= np.array([not feature.categories for feature in problem.features])
    if not far.any():
        return None
    row, place = np.argwhere(far)[0]
    return Note(
        "note_new_far",
        count=far.any(axis=1).sum(),
        column=problem.features[place].name,
        value=rows[row, place],
        low=low[place],
        high=high[place],
    )


def category_places(cells: pd.Series, categories: tuple[str, ...]) -> Floats:
    by_key = {label_key(category): place for place, category in enumerate(categories)}
    exact = dict.fromkeys(MISSING, np.nan) | {name: place for place, name in enumerate(categories)}
    codes, texts = cells.factorize()
    places = [exact.get(text, by_key.get(label_key(text), UNKNOWN)) for text in texts]
    return np.array(places, dtype=float)[codes]
