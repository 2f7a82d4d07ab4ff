"""Read any ordinary table, with no settings."""

from dataclasses import dataclass

import pandas as pd
import pyarrow

from knn_core.errors import InputError
from knn_core.tables.contents import Contents, read_contents
from knn_core.tables.grid import Source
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
    contents: Contents
    target: str
    useless: dict[str, Reason]

    @property
    def frame(self) -> pd.DataFrame:
        return self.contents.frame

    @property
    def file_rows(self) -> pd.Index:
        return self.contents.file_rows

    @property
    def reading(self) -> ReadOptions:
        return self.contents.reading

    @property
    def doubts(self) -> dict[str, Note]:
        return self.contents.doubts

    @property
    def notes(self) -> list[Note]:
        return self.contents.notes

    @property
    def sheets(self) -> tuple[str, ...]:
        return self.contents.sheets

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
    table = as_table(read_contents(source, options or ReadOptions()))
    pyarrow.default_memory_pool().release_unused()  # the cells' text, several times the file's size
    return table


def as_table(contents: Contents) -> Table:
    frame = contents.frame
    useless = useless_columns(frame, contents.unnamed)
    target = suggest_target(frame, useless)
    check_target(frame[target])
    return Table(contents, target, useless)


def check_target(column: pd.Series) -> None:
    if column.nunique() < 2:
        raise InputError("table_one_class", column=column.name)
