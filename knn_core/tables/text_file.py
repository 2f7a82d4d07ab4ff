"""Bytes to rows of cells, for CSV, TSV and space-aligned text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from unicodedata import normalize

from charset_normalizer import from_bytes

from knn_core.errors import InputError
from knn_core.tables.limits import MAX_COLUMNS
from knn_core.tables.options import BLANKS, ENCODINGS, SEPARATORS

Row = tuple[int, list[str]]  # where it starts in the file, counted from 1, and its cells

SAMPLE_LINES = 400
SAMPLE_CHARACTERS = 60_000
CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1a]")
HALF_LATIN = re.compile(r"[a-z][\u4e00-\u9fff]|[\u4e00-\u9fff][a-z]", re.I)  # Käse as GBK is K鋝e
NUMBER = re.compile(r"[-+$€£¥]?\d[\d.]*+(,\d++|(,\d{3})++\.\d++) ?[%€]?")
UNSPLIT = re.compile(r"[,;\t|，]|  |\d [-\d]")  # signs that a cell is really several
QUOTED_LINE = re.compile(r'"([^"]|"")*+"\s*')
WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
PHRASE = re.compile(r'"((?:[^"]|"")*)"(?!\S)|([^-+.\d\s]\S*(?: \S+)*|\S+)')


def decode(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and its encoding."""
    # A table's signs would be noise in prose, so ask only which encoding fits the bytes best.
    allowed = [encoding] if encoding else list(ENCODINGS)
    match = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=allowed).best()
    text = str(match or "")
    if not match or len(CONTROL_CODES.findall(text[:2000])) > 2 + len(text[:2000]) / 20:
        raise InputError("table_not_text")
    return normalize("NFC", text.replace("\0", "").replace("\ufeff", "")), match.encoding


def lines_of(text: str) -> Iterator[str]:
    """Lines with any ending. io.StringIO would copy the text at four bytes a character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf_8")


def first_lines(text: str) -> list[str]:
    start = text.lstrip("\r\n")[:SAMPLE_CHARACTERS]
    return list(islice(filter(str.strip, lines_of(start)), SAMPLE_LINES))


def unquoted(text: str) -> str:
    """A table pasted into one column of a spreadsheet is saved with each line in quotes."""
    if not all(map(QUOTED_LINE.fullmatch, first_lines(text)[:-1] or [""])):
        return text
    return "".join("".join(cells) + "\n" for _, cells in separated_rows(lines_of(text), ","))


def find_separator(text: str) -> str:
    """The one that cuts the most rows into equally many cells, with no other left inside them."""
    sample = first_lines(text)

    def fit(separator: str) -> float:
        if separator == BLANKS:
            rows = [cells for _, cells in aligned_rows("".join(sample))]
        else:
            rows = list(csv.reader(sample, delimiter=separator, skipinitialspace=True))
        cells = [cell.strip() for row in rows for cell in row]
        whole = sum(not UNSPLIT.search(cell) or bool(NUMBER.fullmatch(cell)) for cell in cells)
        return even_rows(map(len, rows)) * (whole + 1) / (len(cells) + 1)

    best = max(SEPARATORS, key=fit)
    return best if fit(best) else ","


def text_rows(text: str, separator: str) -> Iterator[Row]:
    if separator == BLANKS:
        return aligned_rows(text)
    return separated_rows(lines_of(text), separator)


def separated_rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start and swallows_rows(cells, separator):
                raise InputError("table_open_quote", row=start)
            yield start, cells
            start = reader.line_num + 1
    except csv.Error as error:  # a cell longer than 128 kB
        raise InputError("table_open_quote", row=start) from error


def swallows_rows(cells: list[str], separator: str) -> bool:
    """A quote that is never closed makes one cell of all the lines after it."""
    return cells[-1].endswith("\n") and separator in cells[-1].partition("\n")[2]


def aligned_rows(text: str) -> Iterator[Row]:
    """A single blank may lie within a cell of words, if the rows come out as even that way."""
    sample = first_lines(text)
    cell = max(PHRASE, WORD, key=lambda pattern: even_rows(map(len, map(pattern.findall, sample))))
    for number, line in enumerate(lines_of(text), start=1):
        found = islice(cell.finditer(line), MAX_COLUMNS + 1)
        yield number, [match[2] or match[1].replace('""', '"') for match in found]


def even_rows(widths: Iterable[int]) -> int:
    """How many rows have the commonest width, other than one."""
    return max((count for width, count in Counter(widths).items() if width > 1), default=0)
