"""Decide whether each column holds numbers or words, and read it as that."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd

from knn_core.arrays import Floats
from knn_core.errors import InputError
from knn_core.tables.labels import parse_labels
from knn_core.tables.layout import Layout
from knn_core.tables.limits import LARGEST_NUMBER
from knn_core.tables.notes import Note, listed, shortened
from knn_core.tables.numbers import MISSING, find_decimal, is_word, mostly_numbers, parse_numbers
from knn_core.tables.options import ReadOptions

SAMPLE_CELLS = 60
FEW_VALUES = 10
MOST_SLIPS = 0.2  # the share of words that a column of amounts may hold


def sample_of(cells: pd.Series) -> list[str]:
    """Filled cells from all along the column."""
    sample = spread_over(cells)
    return sample if MISSING.isdisjoint(sample) else spread_over(cells[~cells.isin(MISSING)])


def spread_over(cells: pd.Series) -> list[str]:
    return cells.array[:: len(cells) // SAMPLE_CELLS + 1].tolist()


def with_decimal(layout: Layout, usual: str | None = None) -> Layout:
    """Settle what "1,234" means in this file."""
    if layout.reading.decimal:
        return layout
    samples = filter(mostly_numbers, (sample_of(cells) for _, cells in layout.cells.items()))
    texts = [text for sample in samples for text in sample]
    semicolons = layout.reading.separator == ";"
    usual = usual or ("," if semicolons and any("," in text for text in texts) else ".")
    decimal, unclear = find_decimal(texts, usual)
    doubts = dict(layout.doubts)
    if unclear and (semicolons or decimal == "," or "," in unclear):
        code = "doubt_decimal" if decimal in unclear else "doubt_thousands"
        doubts["decimal"] = Note(code, value=unclear)
    return layout._replace(reading=replace(layout.reading, decimal=decimal), doubts=doubts)


def read_column(cells: pd.Series, reading: ReadOptions) -> tuple[pd.Series, list[Note]]:
    """Floats or text, with NaN for what is missing."""
    if cells.name not in reading.as_text and mostly_numbers(sample_of(cells)):
        values, words = numbers_and_words(cells, reading.decimal or ".")
        if holds_amounts(cells, values, words):
            check_finite(cells, values)
            notes = [slips_note(words)] if len(words) else []
            return pd.Series(values, cells.index), notes
    labels, changed = parse_labels(cells, reading.merge_labels)
    merged = listed(f"{shortened(old, 18)} → {shortened(new, 18)}" for old, new in changed.items())
    return labels, [Note("note_merged_labels", column=cells.name, labels=merged)] if changed else []


def numbers_and_words(cells: pd.Series, decimal: str) -> tuple[Floats, pd.Series]:
    """The column's values, and those of its cells that are words."""
    values = parse_numbers(cells, decimal)
    others = cells.iloc[np.flatnonzero(np.isnan(values))]
    return values, others[others.map(cache(is_word)).astype(bool)] if len(others) else others


def holds_amounts(cells: pd.Series, values: Floats, words: pd.Series) -> bool:
    """A stray word among numbers is a slip, but "0, 1, 2, 3+" and "None, 1, 2" are labels."""
    numbers = values[~np.isnan(values)]
    if len(numbers) == len(values):
        return True
    if len(pd.unique(numbers)) > FEW_VALUES or (numbers != numbers.round()).any():
        return len(words) <= max(1, MOST_SLIPS * len(numbers))
    return words.is_unique and len(words) <= FEW_VALUES and (cells == "None").sum() < 2


def check_finite(cells: pd.Series, values: Floats) -> None:
    huge = np.abs(values) > LARGEST_NUMBER
    if huge.any():
        raise InputError("table_infinite", **first_cell(cells[huge]))


def slips_note(words: pd.Series) -> Note:
    return Note("note_not_numbers", count=len(words), **first_cell(words))


def first_cell(cells: pd.Series) -> dict[str, object]:
    """Where it is and what it says, for a message."""
    return {"row": cells.index[0], "column": cells.name, "value": shortened(cells.iloc[0])}
