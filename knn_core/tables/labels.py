"""Words that differ only in case, width, spaces or a full stop are one label."""

import unicodedata

import pandas as pd

from knn_core.tables.numbers import MISSING


def label_key(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def parse_labels(cells: pd.Series, merge: bool) -> tuple[pd.Series, dict[str, str]]:
    """Each label in its commonest spelling, and the spellings that were changed."""
    labels = cells.mask(cells.isin(MISSING))
    if not merge:
        return labels, {}
    commonest: dict[str, str] = {}
    changed = {}
    for spelling in labels.value_counts().index.tolist():
        kept = commonest.setdefault(label_key(spelling), spelling)
        if kept != spelling:
            changed[spelling] = kept
    return (labels.map(changed).fillna(labels).astype("str") if changed else labels), changed


def number_label(value: float) -> str:
    """A number as a class name: 3, not 3.0."""
    return str(float(value)).removesuffix(".0")
