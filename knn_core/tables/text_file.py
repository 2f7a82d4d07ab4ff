"""Bytes to rows of cells, for CSV, TSV and space-aligned text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from unicodedata import normalize

from charset_normalizer import from_bytes
from clevercsv import Detector

from knn_core.errors import InputError
from knn_core.tables.limits import MAX_COLUMNS
from knn_core.tables.options import BLANKS, ENCODINGS, SEPARATORS

Row = tuple[int, list[str]]  # where it starts in the file, counted from 1, and its cells

SAMPLE_LINES = 40
SAMPLE_CHARACTERS = 12_000
CONTROL_CODES = re.compile(r"[\x00-\x08\x0e-\x1a]")
DECIMAL_COMMA = re.compile(r"-?[\d.]+,\d+%?")
WORD = re.compile(r'"((?:[^"]|"")*)"(?!\S)|(\S+)')
PHRASE = re.compile(r'"((?:[^"]|"")*)"(?!\S)|([^-+.\d\s]\S*(?: \S+)*|\S+)')


def decode(data: bytes, encoding: str | None) -> tuple[str, list[str]]:
    """The text, and the encodings that fit it with the likeliest first."""
    matches = from_bytes(
        data,
        cp_isolation=[encoding] if encoding else list(ENCODINGS),
        threshold=100,  # a table is full of signs that would be noise in prose
        preemptive_behaviour=False,
    )
    # Bytes are hardly ever valid UTF-8 by chance, however odd the text looks.
    likely = sorted(matches, key=lambda match: "utf_8" not in match.could_be_from_charset)
    text = str(likely[0]) if likely else ""
    if not text or len(CONTROL_CODES.findall(text[:2000])) > 2 + len(text[:2000]) / 20:
        raise InputError("table_not_text")
    encodings = [match.encoding for match in likely if match.chaos <= likely[0].chaos + 0.1]
    return normalize("NFC", text.replace("\0", "").replace("\ufeff", "")), encodings


def lines_of(text: str) -> Iterator[str]:
    """Lines with any ending. io.StringIO would copy the text at four bytes a character."""
    return io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf_8")


def first_lines(text: str) -> list[str]:
    start = text.lstrip()[: SAMPLE_CHARACTERS * 4]
    lines = list(islice(filter(str.strip, lines_of(start)), SAMPLE_LINES))
    while len(lines) > 4 and sum(map(len, lines)) > SAMPLE_CHARACTERS:
        lines.pop()
    return lines


def find_separator(text: str) -> str:
    sample = "".join(map(plainer, first_lines(text)))[:SAMPLE_CHARACTERS]
    dialect = Detector().detect(sample, delimiters=SEPARATORS, method="consistency")
    return dialect.delimiter if dialect and dialect.delimiter else ","


def plainer(line: str) -> str:
    """Without padding and decimal commas, which would count as separators."""
    words = line.split()
    if len(words) > 1 and all(DECIMAL_COMMA.fullmatch(word) for word in words if "," in word):
        line = line.replace(",", ".")
    line = re.sub(" +", "  " if "  " in line else " ", line.strip(" \n"))
    line = re.sub(r" {0,2}([,;|\t]) {0,2}", r"\1", line)
    if re.search(r"\d\.?  [-\d.]+  [-\d]", line):  # among aligned numbers a tab is one more blank
        line = line.replace("\t", " ")
    return line.replace("  ", " ") + "\n"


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
    cell = max(PHRASE, WORD, key=lambda pattern: even_rows(sample, pattern))
    for number, line in enumerate(lines_of(text), start=1):
        found = islice(cell.finditer(line), MAX_COLUMNS + 1)
        yield number, [match[2] or match[1].replace('""', '"') for match in found]


def even_rows(lines: list[str], cell: re.Pattern[str]) -> int:
    widths = Counter(len(cell.findall(line)) for line in lines)
    return max((count for width, count in widths.items() if width > 1), default=0)
