"""What a file holds, before anything is said about what to predict."""

from dataclasses import dataclass, field

import pandas as pd

from knn_core.errors import InputError, Note
from knn_core.pieces import with_progress
from knn_core.stages import stage
from knn_core.tables.cells import Source, read_grid
from knn_core.tables.columns import (
    Numbers,
    Style,
    check_finite,
    decimal_doubt,
    first_cell,
    holds_codes,
    read_amounts,
    with_decimal,
)
from knn_core.tables.labels import read_labels
from knn_core.tables.layout import Layout, lay_out
from knn_core.tables.notes import listed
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
    styles: dict[str, Style] = field(default_factory=dict)  # of the columns of numbers
    headings: dict[int, str] = field(default_factory=dict)  # as written, by place in the file
    codes: tuple[str, ...] = ()  # the columns of digits that were kept as text


def read_contents(source: Source, options: ReadOptions) -> Contents:
    with stage(0, 0.5):
        grid = read_grid(source, options)
    layout = lay_out(grid)
    cells, declared = layout.cells, grid.declared
    if cells.shape[1] < 2:
        raise InputError("table_one_column")
    if len(cells) < 2:
        raise InputError("table_one_row")
    reading = with_decimal(layout)
    with stage(0.5, 0.9):
        numbers, codes = columns_of_numbers(layout, reading, layout.named(declared.text))
    labels, label_notes = read_labels(cells, list(numbers), reading)
    columns = labels | {name: column.values for name, column in numbers.items()}
    frame = pd.DataFrame(columns, cells.index, cells.columns).reset_index(drop=True)

    doubts = dict(layout.doubts)
    if not options.decimal and (doubt := decimal_doubt(numbers.values())):
        doubts["decimal"] = doubt
    notes = [*layout.notes, *number_notes(numbers, reading), *label_notes]
    if codes:
        notes.append(Note("note_codes", columns=listed(codes)))
    return Contents(
        frame=frame,
        file_rows=cells.index,
        unnamed=layout.unnamed,
        reading=reading,
        doubts=doubts,
        notes=notes,
        sheets=grid.sheets,
        declared_target=layout.names.get(declared.target) if declared.target is not None else None,
        declared_unused=layout.named(declared.unused),
        styles={name: column.style for name, column in numbers.items()},
        headings=dict(zip(layout.names, layout.as_written().columns, strict=True)),
        codes=tuple(codes),
    )


def columns_of_numbers(
    layout: Layout, reading: ReadOptions, declared_text: frozenset[str]
) -> tuple[dict[str, Numbers], list[str]]:
    """And the names of those that only look like numbers."""
    numbers, codes = {}, []
    for name, cells in with_progress(list(layout.cells.items())):
        if name in reading.as_text or name in declared_text:
            continue
        if name not in reading.as_numbers and holds_codes(cells):
            codes.append(name)
        elif column := read_amounts(cells, reading):
            check_finite(cells, column.values)
            numbers[name] = column
    return numbers, codes


def number_notes(numbers: dict[str, Numbers], reading: ReadOptions) -> list[Note]:
    styles = {name: column.style for name, column in numbers.items()}
    notes = []
    if units := [f"{name} ({style.unit})" for name, style in styles.items() if style.unit]:
        notes.append(Note("note_units", columns=listed(units)))
    if others := [name for name, style in styles.items() if style.decimal != reading.decimal]:
        notes.append(Note("note_other_decimal", columns=listed(others)))
    slips = (column.words for column in numbers.values() if len(column.words))
    return notes + [Note("note_not_numbers", count=len(at), **first_cell(at)) for at in slips]
