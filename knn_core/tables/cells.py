"""Any file to one grid of text, before anything is known about what its cells mean."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, zip_longest
from pathlib import Path
from typing import IO, NamedTuple

import pandas as pd
from pandas.api.extensions import ExtensionArray

from knn_core.errors import InputError, Note
from knn_core.pieces import pace
from knn_core.tables.declared import ARFF_START, Declared, orange_columns, read_arff
from knn_core.tables.limits import (
    MAX_BYTES,
    MAX_COLUMNS,
    MAX_MEGABYTES,
    MAX_ROWS,
    MAX_TITLE_ROWS,
    check_shape,
)
from knn_core.tables.notes import listed
from knn_core.tables.options import ReadOptions
from knn_core.tables.pacing import columns_of
from knn_core.tables.text_file import HALF_LATIN, Row, decode, find_separator, text_rows, unquoted
from knn_core.tables.workbook import WORKBOOK_STARTS, read_sheets, sheet_rows

Source = str | Path | bytes | IO[bytes] | IO[str]

OTHER_FILES = {
    "table_is_pdf": (b"%PDF-",),
    "table_is_picture": (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"II*\0", b"MM\0*"),
    "table_is_zip": (b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf"),
    "table_is_markup": (b"<!DOCTYPE", b"<!doctype", b"<html", b"<?xml", b'{"', b'[{"', b"{\\rtf"),
}
EMPTY_OR_RULED = re.compile(r"\s*+|[\s:+]*+[-=]{3}[-=\s:+]*+")
BATCH_ROWS = 2_000
PIECE_CELLS = 10_000
MAX_LINES = 2**20  # empty ones too: Excel can save all of a sheet's rows


class Grid(NamedTuple):
    cells: pd.DataFrame  # trimmed text, indexed by the row's number in the file
    widths: pd.Series  # how many cells each row had, empty ones included
    reading: ReadOptions
    doubts: dict[str, Note]  # by the option that settles each
    sheets: tuple[str, ...] = ()
    declared: Declared = Declared()


def read_grid(source: Source, options: ReadOptions) -> Grid:
    data = read_bytes(source)
    for code, starts in OTHER_FILES.items():
        if data.startswith(starts):
            raise InputError(code)
    return (workbook_grid if data.startswith(WORKBOOK_STARTS) else text_grid)(data, options)


def read_bytes(source: Source) -> bytes:
    if isinstance(source, str | Path):
        try:
            with Path(source).open("rb") as file:
                return read_bytes(file)
        except OSError as error:
            raise InputError("file_unreadable", name=str(source)) from error
    content = source if isinstance(source, bytes) else source.read(MAX_BYTES + 1)
    data = content.encode("utf_8_sig", "replace") if isinstance(content, str) else content
    if len(data) > MAX_BYTES:
        raise InputError("table_too_large", limit=MAX_MEGABYTES)
    if not data.strip(b"\xef\xbb\xbf\xff\xfe \t\r\n"):  # blanks and byte-order marks
        raise InputError("table_empty")
    return data


def workbook_grid(data: bytes, options: ReadOptions) -> Grid:
    sheets = read_sheets(data)
    if not sheets:
        raise InputError("table_empty")
    name = options.sheet or next(iter(sheets))
    if name not in sheets:
        raise InputError("table_no_sheet", sheet=name, sheets=listed(sheets))
    doubts = {}
    if len(sheets) > 1 and not options.sheet:
        doubts["sheet"] = Note("doubt_sheet", sheet=name)
    reading = replace(options, sheet=name)
    return Grid(*collect(sheet_rows(sheets[name])), reading, doubts, tuple(sheets))


def text_grid(data: bytes, options: ReadOptions) -> Grid:
    text, encoding = decode(data, options.encoding)
    reading = replace(options, encoding=encoding)
    unsure = encoding == "gb18030" and not options.encoding and HALF_LATIN.search(text)
    doubts = {"encoding": Note("doubt_encoding")} if unsure else {}
    if ARFF_START.match(text):
        rows, declared = read_arff(text)
        reading = replace(reading, header=1, decimal=".")
        return Grid(*collect(rows), reading, doubts, declared=declared)
    text = unquoted(text)
    reading = replace(reading, separator=(separator := options.separator or find_separator(text)))
    cells, widths = collect(text_rows(text, separator), text.count("\n"))
    if cells.index[0] == 1 and (orange := orange_columns(cells)):
        cells, flags = orange
        widths = widths[cells.index]
        return Grid(cells, widths, replace(reading, header=1), doubts, declared=flags)
    return Grid(cells, widths, reading, doubts)


def collect(rows: Iterator[Row], lines: int = 0) -> tuple[pd.DataFrame, pd.Series]:
    """Pack the rows a batch at a time: as Python strings they would take ten times the memory."""
    batches, widest = [], 0
    widths: dict[int, int] = {}
    filled = filled_rows(rows)
    while batch := dict(islice(filled, BATCH_ROWS)):
        if lines:
            pace.get().report(min(1, len(widths) / lines))
        widths |= {number: len(cells) for number, cells in batch.items()}
        columns = dict(enumerate(zip_longest(*batch.values(), fillvalue="")))
        widest = max(widest, len(columns))
        check_shape(len(widths), widest, MAX_TITLE_ROWS)
        packed = {place: packed_text(column) for place, column in columns.items()}
        batches.append(pd.DataFrame(packed, index=list(batch)))
    if not batches:
        raise InputError("table_empty")
    joined = columns_of(pd.concat(batches))
    cells = pd.DataFrame({place: column.fillna("").str.strip() for place, column in joined})
    return cells, pd.Series(list(widths.values()), cells.index)


def packed_text(cells: tuple[str, ...]) -> ExtensionArray:
    pace.get().between_pieces()
    return pd.array(cells, dtype="str")


def filled_rows(rows: Iterator[Row]) -> Iterator[Row]:
    since_pause = 0
    for number, cells in rows:
        if (since_pause := since_pause + len(cells) + 1) > PIECE_CELLS:
            pace.get().between_pieces()
            since_pause = 0
        if number > MAX_LINES:
            raise InputError("table_too_long", limit=MAX_ROWS)
        if any(cells[MAX_COLUMNS:]):
            raise InputError("table_too_wide", limit=MAX_COLUMNS)
        if cells and (cells[0][-1:].isalnum() or not EMPTY_OR_RULED.fullmatch("".join(cells))):
            yield number, cells[:MAX_COLUMNS]
