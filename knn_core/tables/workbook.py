"""Bytes to rows of cells, for Excel workbooks."""

import io
from collections.abc import Iterator
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from knn_core.errors import InputError
from knn_core.tables.text_file import Row
from knn_core.tables.workbook_size import check_size
from knn_core.zips import ZIP_FAULTS


def read_sheets(data: bytes) -> dict[str, CalamineSheet]:
    """The sheets that hold something, the largest first."""
    try:
        check_size(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = [
            sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet
        ]
        sheets = [book.get_sheet_by_name(name, load_merged_cells=False) for name in names]
    except InputError:
        raise
    except (*ZIP_FAULTS, expat.ExpatError, LookupError, CalamineError) as error:
        raise InputError("table_damaged_workbook") from error
    sheets.sort(key=lambda sheet: -sheet.height * sheet.width)
    return {sheet.name: sheet for sheet in sheets if sheet.height}


def sheet_rows(sheet: CalamineSheet) -> Iterator[Row]:
    for number, values in enumerate(sheet.iter_rows(), start=1):
        yield number, list(map(cell_text, values))


def cell_text(value: object) -> str:
    text = str(value)
    if not isinstance(value, float):
        return text
    # The extra 0 keeps the number 1.234 from being taken for a typed "1.234", meaning 1234.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text.removesuffix(".0")
