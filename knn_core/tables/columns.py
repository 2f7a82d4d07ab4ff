"""Decide whether each column holds numbers or words, and read it as that."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from knn_core.arrays import Floats
from knn_core.errors import InputError, Note
from knn_core.tables.layout import Layout
from knn_core.tables.limits import LARGEST_NUMBER
from knn_core.tables.notes import shortened
from knn_core.tables.numbers import (
    MISSING,
    find_decimal,
    is_word,
    mostly_numbers,
    parse_numbers,
    readings,
)
from knn_core.tables.options import ReadOptions
from knn_core.tables.pacing import columns_of

SAMPLE_CELLS = 60
FEW_VALUES = 10
FEW_LABELS = 5  # "2WD" and "4WD" are labels, though they look like numbers with a unit
MOST_SLIPS = 0.2  # the share of words that a column of amounts may hold
LONG_CODE = 11  # digits, as in a telephone number
EXACT_DIGITS = 15  # that a float holds
WITH_UNIT = re.compile(r"(.*\d) ?((?:[^\W\d_]|[%％°℃²³/]){1,8})")
MULTIPLIERS = frozenset("kKM千万亿w")


class Style(NamedTuple):
    """How a column writes its numbers."""

    decimal: str = "."
    unit: str = ""


class Numbers(NamedTuple):
    values: Floats
    words: pd.Series  # the cells that are neither numbers nor missing
    style: Style
    unclear: str | None  # a cell such as "1,234", if nothing in its column settles it


def sample_of(cells: pd.Series) -> list[str]:
    """Filled cells from all along the column."""
    sample = spread_over(cells)
    return sample if MISSING.isdisjoint(sample) else spread_over(cells[~cells.isin(MISSING)])


def spread_over(cells: pd.Series) -> list[str]:
    return cells.array[:: len(cells) // SAMPLE_CELLS + 1].tolist()


def with_decimal(layout: Layout, usual: str | None = None) -> ReadOptions:
    """The file's decimal mark, for the columns whose own cells do not show theirs."""
    reading = layout.reading
    if reading.decimal:
        return reading
    samples = (set(sample_of(cells)) for _, cells in columns_of(layout.cells))
    texts = [text for sample in samples for text in sample if "," in text or "." in text]
    commas = reading.separator == ";" and any("," in text and readings(text) for text in texts)
    return replace(reading, decimal=find_decimal(texts, usual or ("," if commas else "."))[0])


def holds_codes(cells: pd.Series) -> bool:
    """Digits that name something: padded with zeros, or too long to be amounts."""
    sample = sample_of(cells)
    if not sample or not all(text.removesuffix("X").isdecimal() for text in sample):
        return False
    shortest, longest = min(map(len, sample)), max(map(len, sample))
    if shortest == longest > 1:
        return longest >= LONG_CODE or bool(cells.str.startswith("0").any())
    return longest > EXACT_DIGITS


def unit_of(sample: list[str]) -> str:
    """What follows the numbers, as in "188cm", if the cells agree on it."""
    found = (WITH_UNIT.fullmatch(text) for text in sample)
    units = Counter(match[2] for match in found if match and readings(match[1]))
    for unit, count in units.most_common(1):
        if unit in "%％":
            return "%"
        enough = len(sample) if unit in MULTIPLIERS else max(2, (1 - MOST_SLIPS) * units.total())
        if count >= enough and len(set(sample)) > min(FEW_LABELS, 0.7 * len(sample)):
            return unit
    return ""


def read_amounts(cells: pd.Series, reading: ReadOptions) -> Numbers | None:
    """None if the column holds words."""
    sample = sample_of(cells)
    unit = unit_of(sample)
    if not mostly_numbers(text.removesuffix(unit).strip() for text in sample):
        return None
    numbers = read_numbers(cells, Style(reading.decimal or ".", unit), bool(reading.sheet))
    return numbers if holds_amounts(cells, numbers.values, numbers.words) else None


def read_numbers(cells: pd.Series, usual: Style, in_workbook: bool) -> Numbers:
    """One column has one decimal mark: the one that its clear cells use, or else the usual one."""
    bare = cells.str.removesuffix(usual.unit).str.strip() if usual.unit else cells
    if in_workbook:  # a stored 1.234 must not be taken for a typed one, meaning 1234
        bare = bare.str.replace(r"(\.\d{3})$", r"\g<1>0", regex=True)
    decimal, unclear = find_decimal(set(sample_of(bare)), usual.decimal)
    if unclear and (decimal == "," or "," in unclear):  # worth a longer look
        decimal, unclear = find_decimal(bare.unique()[:2_000].tolist(), usual.decimal)
    values = parse_numbers(bare, decimal)
    others = cells.iloc[np.flatnonzero(np.isnan(values))]
    words = others[others.map(cache(is_word)).astype(bool)] if len(others) else others
    return Numbers(values, words, Style(decimal, usual.unit), unclear)


def holds_amounts(cells: pd.Series, values: Floats, words: pd.Series) -> bool:
    """A stray word among numbers is a slip, but "0, 1, 2, 3+" and "None, 1, 2" are labels."""
    numbers = values[~np.isnan(values)]
    if len(numbers) == len(values):
        return True
    if len(pd.unique(numbers)) > FEW_VALUES or (numbers != numbers.round()).any():
        return len(words) <= max(1, MOST_SLIPS * len(numbers))
    return words.is_unique and len(words) <= FEW_VALUES and (cells == "None").sum() < 2


def decimal_doubt(columns: Iterable[Numbers]) -> Note | None:
    """For the first cell that could be read either way, but for the everyday 1.234 as written."""
    for _, _, style, unclear in columns:
        if unclear and (style.decimal == "," or "," in unclear):
            code = "doubt_decimal" if style.decimal in unclear else "doubt_thousands"
            return Note(code, value=unclear)
    return None


def check_finite(cells: pd.Series, values: Floats) -> None:
    huge = np.abs(values) > LARGEST_NUMBER
    if huge.any():
        raise InputError("table_infinite", **first_cell(cells[huge]))


def first_cell(cells: pd.Series) -> dict[str, object]:
    """Where it is and what it says, for a message."""
    return {"row": cells.index[0], "column": cells.name, "value": shortened(cells.iloc[0])}
