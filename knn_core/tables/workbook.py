"""Bytes to rows of cells, for Excel workbooks."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum

from knn_core.errors import InputError
from knn_core.tables.limits import (
    MAX_TITLE_ROWS,
    MAX_UNPACKED_MEGABYTES,
    MAX_WORKBOOK_CELLS,
    check_shape,
)
from knn_core.tables.text_file import Row
from knn_core.zips import ZIP_FAULTS

DIGITS = "0123456789"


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


def check_size(data: bytes) -> None:
    """Measure a workbook as it streams past, before any of it is held in memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in (name.replace("\\", "/") for name in archive.namelist()):
            raise InputError("table_is_zip")
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise InputError("table_unpacks_too_large", limit=MAX_UNPACKED_MEGABYTES)
        cells = 0
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError("table_damaged_workbook")  # the others do not stream
            if part.filename.endswith(".xml"):
                extent = Extent()
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.visit
                with archive.open(part) as file:
                    parser.ParseFile(file)
                cells += extent.rows * extent.columns
            if cells > MAX_WORKBOOK_CELLS:
                raise InputError("table_workbook_too_large", limit=MAX_WORKBOOK_CELLS)


class Extent:
    """How far a sheet's values reach. The reader sets memory aside for that whole rectangle."""

    def __init__(self) -> None:
        self.rows = self.columns = self.row = self.column = 0

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self.move_to(attributes.get("r"))
        elif tag == "row":
            self.row, self.column = int(attributes.get("r", self.row + 1)), 0
        elif tag in ("v", "is") and (self.row > self.rows or self.column > self.columns):
            self.rows, self.columns = max(self.rows, self.row), max(self.columns, self.column)
            check_shape(self.rows, self.columns, MAX_TITLE_ROWS)
        elif tag == "dimension":  # the sheet's own word, which allows a refusal at once
            last_row = re.sub(r".*\D", "", attributes.get("ref", ""))
            check_shape(int(last_row or 0), 0, MAX_TITLE_ROWS)

    def move_to(self, address: str | None) -> None:
        """To a cell such as "AB12", or to the next one."""
        if address is None:
            self.column += 1
            return
        letters = address.rstrip(DIGITS)
        self.row, self.column = int(address[len(letters) :]), 0
        for letter in letters.upper():
            self.column = self.column * 26 + ord(letter) - ord("A") + 1
