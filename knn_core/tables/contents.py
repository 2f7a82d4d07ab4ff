"""What a file holds, before anything is said about what to predict."""

from dataclasses import dataclass

import pandas as pd

from knn_core.errors import InputError
from knn_core.tables.columns import read_column, with_decimal
from knn_core.tables.grid import Source, read_grid
from knn_core.tables.layout import lay_out
from knn_core.tables.notes import Note
from knn_core.tables.options import ReadOptions


@dataclass(frozen=True, eq=False)
class Contents:
    frame: pd.DataFrame  # floats and text; NaN where a value is missing
    file_rows: pd.Index  # where each row is in the file, counted from 1
    unnamed: frozenset[str]  # the columns that had no heading
    reading: ReadOptions  # how the file was read
    doubts: dict[str, Note]  # what was unclear, by the option that settles it
    notes: list[Note]  # what was tidied
    sheets: tuple[str, ...]
    declared_target: str | None = None  # the class column, where the file's format names one
    declared_unused: frozenset[str] = frozenset()  # columns it marks as meta or to be ignored


def read_contents(source: Source, options: ReadOptions) -> Contents:
    grid = read_grid(source, options)
    layout = with_decimal(lay_out(grid))
    if layout.cells.shape[1] < 2:
        raise InputError("table_one_column")
    if len(layout.cells) < 2:
        raise InputError("table_one_row")
    columns, notes = {}, list(layout.notes)
    for name, cells in layout.cells.items():
        columns[name], column_notes = read_column(cells, layout.reading)
        notes += column_notes
    frame = pd.DataFrame(columns).reset_index(drop=True)
    rows = layout.cells.index
    return Contents(frame, rows, layout.unnamed, layout.reading, layout.doubts, notes, grid.sheets)
