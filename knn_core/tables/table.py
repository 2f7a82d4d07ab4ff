"""Read any ordinary table, with no settings."""

from dataclasses import dataclass

import pandas as pd
import pyarrow

from knn_core.errors import InputError
from knn_core.tables.columns import read_column, with_decimal
from knn_core.tables.grid import Grid, Source, read_grid
from knn_core.tables.layout import lay_out
from knn_core.tables.notes import Note
from knn_core.tables.options import ReadOptions
from knn_core.tables.suggestions import (
    Reason,
    Task,
    columns_to_leave_out,
    suggest_target,
    suggest_task,
    useless_columns,
)


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame  # floats and text; NaN where a value is missing
    file_rows: pd.Index  # where each row is in the file, counted from 1
    target: str
    useless: dict[str, Reason]
    reading: ReadOptions  # how the file was read
    doubts: dict[str, Note]  # what was unclear, by the option that settles it
    notes: list[Note]  # what was tidied
    sheets: tuple[str, ...]

    @property
    def task(self) -> Task:
        return suggest_task(self.frame[self.target])

    @property
    def left_out(self) -> dict[str, Reason]:
        return columns_to_leave_out(self.frame, self.target, self.useless)

    @property
    def features(self) -> list[str]:
        unused = {self.target, *self.left_out}
        return [name for name in self.frame if name not in unused]


def read_table(source: Source, options: ReadOptions | None = None) -> Table:
    """Read a path, bytes or an open file, and suggest what to predict from what."""
    table = as_table(read_grid(source, options or ReadOptions()))
    pyarrow.default_memory_pool().release_unused()  # the cells' text, several times the file's size
    return table


def as_table(grid: Grid) -> Table:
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
    useless = useless_columns(frame, layout.unnamed)
    target = suggest_target(frame, useless)
    check_target(frame[target])
    return Table(
        frame=frame,
        file_rows=layout.cells.index,
        target=target,
        useless=useless,
        reading=layout.reading,
        doubts=layout.doubts,
        notes=notes,
        sheets=grid.sheets,
    )


def check_target(column: pd.Series) -> None:
    if column.nunique() < 2:
        raise InputError("table_one_class", column=column.name)
