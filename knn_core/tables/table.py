"""Read any ordinary table, with no settings."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import pandas as pd
import pyarrow

from knn_core.errors import InputError, Note
from knn_core.lazy import lazy
from knn_core.tables.cells import Source
from knn_core.tables.contents import Contents, read_contents
from knn_core.tables.headings import told_apart
from knn_core.tables.leaks import leaking_columns
from knn_core.tables.notes import listed
from knn_core.tables.options import ReadOptions
from knn_core.tables.suggestions import (
    Reason,
    Task,
    columns_to_leave_out,
    suggest_task,
    useless_columns,
)
from knn_core.tables.target import Suggestion, suggest_target


@dataclass(frozen=True, eq=False)
class Table:
    contents: Contents
    target: str
    rivals: tuple[str, ...]  # other likely targets, where ours is a guess
    useless: dict[str, Reason]
    advised: dict[str, dict[str, Reason]] = field(default_factory=dict, repr=False)

    @property
    def frame(self) -> pd.DataFrame:
        return self.contents.frame

    @property
    def file_rows(self) -> pd.Index:
        return self.contents.file_rows

    @property
    def reading(self) -> ReadOptions:
        return self.contents.reading

    @lazy
    def doubts(self) -> dict[str, Note]:
        """What was unclear in the reading, and then "target" and "leak"."""
        doubts = dict(self.contents.doubts)
        if self.rivals:
            guess, others = self.short_names[self.target], self.listed(self.rivals)
            doubts["target"] = Note("doubt_target", column=guess, others=others)
        leaks = [name for name, reason in self.left_out.items() if reason == "leak"]
        classes = self.task == "classification"
        leaks += leaking_columns(self.frame[self.features], self.frame[self.target], classes)
        if leaks:
            doubts["leak"] = self.leak_doubt(leaks, self.target)
        return doubts

    def leak_doubt(self, columns: Iterable[str], target: str) -> Note:
        return Note("doubt_leak", columns=self.listed(columns), target=self.short_names[target])

    @lazy
    def short_names(self) -> dict[str, str]:
        return dict(zip(self.frame, told_apart(self.frame), strict=True))

    def listed(self, columns: Iterable[str], most: int = 5) -> str:
        return listed((self.short_names[name] for name in columns), most)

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
        return self.advice(self.target)

    def advice(self, target: str) -> dict[str, Reason]:
        """The columns to leave out when this one is predicted."""
        if target not in self.advised:
            self.advised[target] = columns_to_leave_out(self.frame, target, self.useless)
        return self.advised[target]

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
    useless |= {name: "declared" for name in frame if name in contents.declared_unused}
    declared = contents.declared_target
    target, rivals = Suggestion(declared) if declared else suggest_target(frame, useless)
    check_target(frame[target])
    return Table(contents, target, rivals, useless)


def check_target(column: pd.Series) -> None:
    if column.nunique() < 2:
        raise InputError("table_one_class", column=column.name)
