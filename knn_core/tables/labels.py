"""Columns of words: which cells are missing, and which spellings are one label."""

import re
import unicodedata
from functools import cache

import pandas as pd

from knn_core.errors import Note
from knn_core.tables.notes import listed, shortened
from knn_core.tables.numbers import BLANK, MISSING
from knn_core.tables.options import ReadOptions

TWO_CAPITALS = re.compile("[A-Z]{2}")
LONGEST_SYMBOL = 4  # as the genotype AaBb


def label_key(text: str) -> str:
    """Words that differ only in case, width, spaces or a full stop have the same key."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def read_labels(
    cells: pd.DataFrame, numeric: list[str], reading: ReadOptions
) -> tuple[dict[str, pd.Series], list[Note]]:
    """All but the numeric columns, as text with NaN for what is missing."""
    columns, notes = {}, []
    unclear: dict[bool, dict[str, str]] = {True: {}, False: {}}  # by whether it became a label

    @cache
    def marks_gaps(word: str) -> bool:
        return any((cells[name] == word).any() for name in numeric)

    for name in cells.columns.difference(numeric, sort=False):
        counts = cells[name].value_counts()
        gaps = set(BLANK)
        for word in sorted(set(counts.index[counts.index.isin(MISSING)]) - BLANK):
            is_label = reading.na_is_label
            if is_label is None and not marks_gaps(word):
                is_label = word == "NA" and are_like_na(counts.index)
                unclear[is_label][name] = word
            if not is_label:
                gaps.add(word)
        labels = cells[name].mask(cells[name].isin(gaps))
        changed = respellings(counts[~counts.index.isin(gaps)]) if reading.merge_labels else {}
        if changed:
            labels = labels.map(changed).fillna(labels).astype("str")
            pairs = (f"{shortened(old, 18)} → {shortened(new, 18)}" for old, new in changed.items())
            notes.append(Note("note_merged_labels", column=name, labels=listed(pairs)))
        columns[name] = labels
    for is_label, words in unclear.items():
        if words:
            code = "note_na_label" if is_label else "note_na_missing"
            notes.append(Note(code, words=listed(sorted({*words.values()})), columns=listed(words)))
    return columns, notes


def are_like_na(labels: pd.Index) -> bool:
    """Beside EU and AS, NA is one more code."""
    others = [label for label in labels[:100] if label not in MISSING]
    return sum(bool(TWO_CAPITALS.fullmatch(label)) for label in others) > len(others) / 2


def respellings(counts: pd.Series) -> dict[str, str]:
    """From the rarer spellings of each label to the commonest, which `counts` lists first."""
    commonest: dict[str, str] = {}
    kept = {text: commonest.setdefault(label_key(text), text) for text in counts.index.tolist()}
    if len(commonest) == 1 and counts.min() > 1 and max(map(len, kept)) <= LONGEST_SYMBOL:
        return {}  # as in AA, Aa and aa: case is all that tells these apart
    return {old: new for old, new in kept.items() if old != new}


def number_label(value: float) -> str:
    """A number as a class name: 3, not 3.0."""
    return str(float(value)).removesuffix(".0")
