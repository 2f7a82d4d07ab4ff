"""Which row names the columns, and where does the data begin?"""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

import pandas as pd

from knn_core.tables.labels import label_key
from knn_core.tables.limits import MAX_TITLE_ROWS
from knn_core.tables.numbers import MISSING, is_word, mostly_numbers, parse_number, readings

SAMPLE_ROWS = 40


class Top(NamedTuple):
    """Places in the grid, counted from 0."""

    header: int | None
    data: int
    sure: bool = True


def find_top(cells: pd.DataFrame) -> Top:
    rows = cells.head(MAX_TITLE_ROWS + SAMPLE_ROWS).to_numpy().tolist()
    lower = rows[len(rows) // 2 :]
    used = [place for place in range(cells.shape[1]) if any(row[place] for row in lower)]
    numeric = [place for place in used if mostly_numbers(row[place] for row in lower)]
    usual = sorted(map(n_filled, lower))[len(lower) // 2]

    counts = Counter((place, row[place]) for row in lower for place in set(used) - set(numeric))
    labels = {cell for cell, count in counts.items() if count > 1 and is_word(cell[1])}

    def is_title(row: list[str]) -> bool:
        return n_filled(row) <= usual / 2 and is_word(next(filter(None, row), ""))

    def is_data(row: list[str]) -> bool:
        words = sum(is_word(row[place]) for place in numeric)
        numbers = sum(bool(readings(row[place])) for place in numeric)
        if is_title(row) or not (numbers or any(map(is_word, row))):
            return False
        labelled = any((place, row[place]) in labels for place in used) and row not in lower[1:]
        return numbers > words or not words or labelled

    start = next((place for place, row in enumerate(rows) if is_data(row)), len(rows))
    above = [place for place in range(start) if not is_title(rows[place])]
    if len(above) > 1 and all(is_word(rows[above[-2]][place]) for place in numeric):
        last = [rows[above[-1]][place] for place in numeric]
        if mostly_numbers(last) and any(map(is_word, last)):  # data with a slip, below its header
            start = above.pop()
    if above:
        return Top(max(above, key=lambda place: (n_names(rows[place], used), place)), start)
    if start == len(rows):
        return Top(None, 0)
    named, sure = reads_as_names(cells.iloc[start:], used, numeric)
    return Top(start if named else None, start + named, sure)


def n_filled(row: list[str]) -> int:
    return len(row) - row.count("")


def n_names(row: list[str], used: list[int]) -> int:
    """Group names above a header repeat, and units below it come in brackets."""
    return len({row[place] for place in used if row[place] and row[place][0] not in "([（"})


def counts_up(numbers: list[float]) -> bool:
    """In even steps, as years, wavelengths and pandas's default names do."""
    steps = {round(b - a, 6) for a, b in pairwise(numbers)}
    if len(steps) != 1 or not min(steps) > 0:
        return False
    return len(numbers) > 3 or numbers == [0, 1, 2] or 1900 <= numbers[0] < numbers[-1] <= 2100


def reads_as_names(cells: pd.DataFrame, used: list[int], numeric: list[int]) -> tuple[bool, bool]:
    """Is a first row that could be data a header all the same, and are we sure?"""
    first, below = cells.iloc[0].tolist(), cells.iloc[1:5000]
    seen = unseen = 0
    for place in set(used) - set(numeric):
        if first[place] in MISSING:
            continue
        labels = {label_key(text) for text in below.iloc[:, place].unique()}
        if label_key(first[place]) in labels:
            seen += 1
        elif len(labels) <= len(below) / 2:
            unseen += 1
    if not numeric:
        return seen <= unseen, (seen > 0) != (unseen > 0)
    if seen:
        return False, True
    numbers = [parse_number(first[place]) for place in numeric if readings(first[place])]
    if counts_up(numbers) and not counts_up(
        [parse_number(cell) for cell in below.iloc[:1, numeric].to_numpy().flat]
    ):
        return True, False
    words = any(is_word(first[place]) for place in numeric)
    rising = len(numbers) != 1 and all(a < b for a, b in pairwise(numbers))
    return words or (rising and unseen > 0), not (words or unseen)
