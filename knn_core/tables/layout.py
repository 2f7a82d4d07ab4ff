"""Cut a grid down to named columns of data."""

import re
from dataclasses import replace
from typing import NamedTuple

import pandas as pd

from knn_core.errors import InputError, Note
from knn_core.pieces import pace
from knn_core.tables.cells import Grid
from knn_core.tables.header import Top, find_top, n_filled
from knn_core.tables.limits import MAX_TITLE_ROWS, check_shape
from knn_core.tables.notes import listed, shortened
from knn_core.tables.numbers import is_word
from knn_core.tables.options import BLANKS, NO_HEADER, ReadOptions

TOTAL = re.compile(r"((grand )?totals?|sum|average|mean|合计|总计|平均值?)[:：]?", re.I)


class Layout(NamedTuple):
    cells: pd.DataFrame  # text, indexed by the row's number in the file
    names: dict[int, str]  # by the column's place in the grid
    headings: list[str]  # as written: they may be blank, or repeat
    reading: ReadOptions
    doubts: dict[str, Note]
    notes: list[Note]

    @property
    def unnamed(self) -> frozenset[str]:
        """The columns whose names we made up."""
        pairs = zip(self.cells, self.headings, strict=True)
        return frozenset(name for name, heading in pairs if not heading)

    def named(self, places: frozenset[int]) -> frozenset[str]:
        return frozenset(name for place, name in self.names.items() if place in places)

    def as_written(self) -> pd.DataFrame:
        return self.cells.set_axis(self.headings, axis=1) if self.reading.header else self.cells


def lay_out(grid: Grid) -> Layout:
    top = chosen_top(grid)
    header = NO_HEADER if top.header is None else int(grid.cells.index[top.header])
    names = [""] * grid.cells.shape[1] if top.header is None else grid.cells.loc[header].tolist()
    body = without_header_again(grid.cells.iloc[top.data :], names)
    if grid.reading.skip_rows:
        body = without_footer(body)
    if body.empty:
        raise InputError("table_no_rows")
    if is_one_column_of_decimals(grid, header, body):
        raise InputError("table_one_column")
    check_shape(*body.shape)
    notes = check_widths(body, grid, header)
    if lacks_corner(names, body, short=grid.widths.get(header) == len(names) - 1):
        names = ["", *names[:-1]]
    skipped = grid.cells.index.difference([header]).difference(body.index)
    above = skipped < header
    for code, rows in (("note_title_rows", skipped[above]), ("note_skipped_rows", skipped[~above])):
        if len(rows):
            first = shortened(next(filter(None, grid.cells.loc[rows[0]]), ""), 24)
            notes.append(Note(code, rows=listed(rows), first=first))
    kept = [place for place, name in enumerate(names) if name or body[place].ne("").any()]
    pace.get().between_pieces()
    headings = [names[place] for place in kept]
    columns = dict(zip(kept, unique_names(headings), strict=True))
    doubts = dict(grid.doubts)
    if not top.sure:
        row = header or body.index[0]
        doubts["header"] = Note("doubt_header" if header else "doubt_no_header", row=row)
    reading = replace(grid.reading, header=header)
    cells = body[kept].rename(columns=columns)
    return Layout(cells, columns, headings, reading, doubts, notes)


def chosen_top(grid: Grid) -> Top:
    row = grid.reading.header
    if row:
        if row not in grid.cells.index:
            raise InputError("table_no_such_row", row=row)
        place = grid.cells.index.get_loc(row)
        return Top(place, place + 1)
    top = find_top(grid.cells)
    if row == NO_HEADER:
        top = Top(None, top.data if top.header is None else top.header)
    elif is_sentence(grid, top):
        top = Top(None, top.data)
    if grid.reading.skip_rows:
        return top
    return top._replace(data=0 if top.header is None else top.header + 1)


def is_sentence(grid: Grid, top: Top) -> bool:
    """Between blanks, a row with more words than there are columns cannot name them."""
    if grid.reading.separator != BLANKS or top.header is None:
        return False
    return grid.widths.iloc[top.header] > grid.widths.iloc[top.data :].max()


def without_header_again(body: pd.DataFrame, names: list[str]) -> pd.DataFrame:
    """Files that were joined end to end repeat their header."""
    if not any(map(is_word, names)):
        return body
    place = next(place for place, name in enumerate(names) if name)
    suspects = body[body[place] == names[place]]
    return body.drop(suspects.index[(suspects == names).all(axis=1)])


def without_footer(body: pd.DataFrame) -> pd.DataFrame:
    """Drop a row of totals, and remarks of one cell, from the end."""
    rows = body.tail(MAX_TITLE_ROWS).to_numpy().tolist()
    widest = max(map(n_filled, rows), default=0)
    end = len(body)
    for row in reversed(rows[1:]):
        first = next(filter(None, row), "")
        is_footer = TOTAL.fullmatch(first) or (n_filled(row) == 1 < widest and is_word(first))
        if not is_footer or (body[row.index(first)] == first).sum() > 1:
            break
        end -= 1
    return body.iloc[:end]


def check_widths(body: pd.DataFrame, grid: Grid, header: int) -> list[Note]:
    """A cell too many or too few moves the values after it into the wrong columns."""
    widths = grid.widths[body.index]
    usual = int(widths.mode().iloc[0])
    expected = max(usual, grid.widths.get(header, 0))
    too_long = body.iloc[:, expected:].ne("").any(axis=1)
    too_short = widths < usual
    uneven = too_long
    if grid.reading.separator == BLANKS:  # here nothing shows which cell is the empty one
        uneven = widths != (expected if expected in widths.to_numpy() else usual)
    if uneven.any():
        row = uneven.idxmax()
        raise InputError("table_uneven_row", row=row, found=widths[row], expected=expected)
    short = too_short & body[usual - 1].ne("").any()
    return [Note("note_short_rows", rows=listed(body.index[short]))] if short.any() else []


def is_one_column_of_decimals(grid: Grid, header: int, body: pd.DataFrame) -> bool:
    """One name above "1,5" and "2,25" is not a title above two columns."""
    if grid.reading.separator != "," or header or body.shape[1] != 2 or grid.widths.iloc[0] != 1:
        return False
    return bool((body[0] + "," + body[1]).str.fullmatch(r"-?\d+,\d*").all())


def lacks_corner(names: list[str], body: pd.DataFrame, short: bool) -> bool:
    """R and pandas print row names with no name above them, so the header is one cell short."""
    if names[-1] or not all(names[:-1]) or len(body) < 2 or (body.iloc[:, -1] == "").all():
        return False
    if body[0].tolist() in ([str(n + start) for n in range(len(body))] for start in (0, 1)):
        return True
    if is_word(body.iloc[0, 0]):
        return short and (body[0].is_unique or not is_word(body.iloc[0, -1]))
    return (
        short
        and len(body) >= MAX_TITLE_ROWS
        and body[0].is_unique
        and body[0].str.isdecimal().all()
    )


def unique_names(names: list[str]) -> list[str]:
    """Blank names become "#3", after their place; a repeated "x" becomes "x (2)"."""
    unique: list[str] = []
    for place, written in enumerate(names, start=1):
        name = base = " ".join(written.split()) or f"#{place}"
        copy = 1
        while name in unique:
            copy += 1
            name = f"{base} ({copy})"
        unique.append(name)
    return unique
