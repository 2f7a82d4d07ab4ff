"""Bytes to rows of cells, for Excel workbooks."""

import io
from collections.abc import Iterator
from decimal import Decimal
from xml.parsers import expat

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetTypeEnum,
)

from knn_core.errors import InputError
from knn_core.tables.text_file import Row
from knn_core.tables.workbook_size import check_size
from knn_core.zips import ZIP_FAULTS

OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
WORKBOOK_STARTS = (b"PK\x03\x04", b"PK\x05\x06", OLD_WORKBOOK)
ENOUGH_ROWS = 30  # beyond these, a sheet's length does not make it more like a table


def read_sheets(data: bytes) -> dict[str, CalamineSheet]:
    """The sheets that hold something, the most like a table first: a look-up list is narrow."""
    try:
        if not data.startswith(OLD_WORKBOOK):  # which is not compressed
            check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet
        ]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except InputError:
        raise
    except PasswordError as error:
        raise InputError("table_has_password") from error
    except (*ZIP_FAULTS, expat.ExpatError, LookupError, CalamineError) as error:
        raise InputError("table_damaged_workbook") from error
    sheets.sort(
        key=lambda sheet: (-(sheet.width**2) * min(sheet.height, ENOUGH_ROWS), -sheet.height)
    )
    return {sheet.name: sheet for sheet in sheets if sheet.height}


def sheet_rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, values in enumerate(sheet.iter_rows(), start=1):
        yield number, list(map(cell_text, values))


def cell_text(value: object) -> str:
    """A number has the 15 digits that a spreadsheet shows, and a long id no exponent."""
    if not isinstance(value, float):
        return str(value)
    text = f"{value:.15g}"
    return f"{Decimal(text):f}" if 1e15 <= value < 1e21 else text
