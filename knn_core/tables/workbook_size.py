"""Refuses a workbook that is too large, before it is expanded."""

import io
import re
import zipfile
from xml.parsers import expat

from knn_core.errors import InputError
from knn_core.tables.limits import (
    MAX_TITLE_ROWS,
    MAX_UNPACKED_MEGABYTES,
    MAX_WORKBOOK_CELLS,
    check_shape,
)

DIGITS = "0123456789"


def check_size(data: bytes) -> None:
    """Measure a workbook as it streams past, before any of it is held in memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "xl/workbook.xml" not in (name.replace("\\", "/") for name in archive.namelist()):
            raise InputError("table_is_zip")
        if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_MEGABYTES * 2**20:
            raise InputError("table_unpacks_too_large", limit=MAX_UNPACKED_MEGABYTES)
        cells, texts = 0, SharedTexts()
        for part in archive.infolist():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError("table_damaged_workbook")  # the others do not stream
            if part.filename.endswith(".xml"):
                extent = Extent(texts)
                parser = expat.ParserCreate()
                parser.buffer_text = True
                parser.StartElementHandler = extent.visit
                parser.CharacterDataHandler = texts.read
                texts.begin("")
                with archive.open(part) as file:
                    parser.ParseFile(file)
                cells += extent.rows * extent.columns
            if cells > MAX_WORKBOOK_CELLS:
                raise InputError("table_workbook_too_large", limit=MAX_WORKBOOK_CELLS)
        if texts.written_out() > MAX_UNPACKED_MEGABYTES * 2**20:
            raise InputError("table_unpacks_too_large", limit=MAX_UNPACKED_MEGABYTES)


class SharedTexts:
    """A workbook stores a text once, but the reader copies it into every cell that uses it."""

    def __init__(self) -> None:
        self.lengths: list[int] = []
        self.uses: list[str] = []  # each is a text's number
        self.inside = ""

    def begin(self, part: str) -> None:
        self.inside = part
        if part == "text":
            self.lengths.append(0)
        elif part == "use":
            self.uses.append("")

    def read(self, characters: str) -> None:
        if self.inside == "text":
            self.lengths[-1] += len(characters)
        elif self.inside == "use":
            self.uses[-1] += characters

    def written_out(self) -> int:
        longest = max(self.lengths, default=0)
        lengths = {str(number): length for number, length in enumerate(self.lengths)}
        return sum(lengths.get(number.strip(), longest) for number in self.uses)


class Extent:
    """How far a sheet's values reach. The reader sets memory aside for that whole rectangle."""

    def __init__(self, texts: SharedTexts) -> None:
        self.texts = texts
        self.rows = self.columns = self.row = self.column = 0

    def visit(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self.move_to(attributes.get("r"))
            self.texts.begin("use" if attributes.get("t") == "s" else "")
        elif tag == "si":
            self.texts.begin("text")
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
