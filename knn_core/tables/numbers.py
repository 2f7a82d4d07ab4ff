"""Numbers as people write them: 1,234.5 and 1.234,5 and 12% and ３.５."""

import math
import re
import unicodedata
from collections.abc import Iterable

import numpy as np
import pandas as pd
import pyarrow

from knn_core.arrays import Floats

BLANK = frozenset(["", "?", "？"])
MISSING = BLANK | {"NA", "na", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null"}
# Among numbers these mean "no value" too; among words they may be classes.
NO_NUMBER = re.compile(r"[-–—./]+|none|null|nan?|n[./]a\.?|missing|#[a-z/0]+[!?]|无|缺失", re.I)
INFINITY = re.compile(r"[-+]?(inf|infinity|∞)", re.I)
DECORATION = re.compile(r"^[$€£¥] ?|(?<=^-)[$€£¥]| ?[%$€£¥]$|(?<=\d)[ '’](?=\d{3}(?!\d))")
OTHER_MARK = {".": ",", ",": "."}
WRITTEN_WITH = {
    mark: re.compile(
        rf"[-+]?(([0-9]+|[1-9][0-9]{{0,2}}([{other}][0-9]{{3}})+)([{mark}][0-9]*)?|[{mark}][0-9]+)"
        r"([eE][-+]?[0-9]+)?"
    )
    for mark, other in OTHER_MARK.items()
}
PLAIN = {mark: rf"-?[0-9]+([{mark}][0-9]*)?([eE][-+]?[0-9]{{1,2}})?" for mark in OTHER_MARK}
LONGEST_NUMBER = 400


def readings(text: str) -> dict[str, float]:
    """The cell's value under each decimal mark that fits it: "1,234" has two, and a word none."""
    if len(text) > LONGEST_NUMBER:
        return {}
    plain = DECORATION.sub("", unicodedata.normalize("NFKC", text).replace("−", "-"))
    if INFINITY.fullmatch(plain):
        return dict.fromkeys(OTHER_MARK, math.inf)
    return {
        mark: float(plain.replace(OTHER_MARK[mark], "").replace(mark, "."))
        for mark, pattern in WRITTEN_WITH.items()
        if pattern.fullmatch(plain)
    }


def parse_number(text: str, decimal: str = ".") -> float:
    """NaN if it is no number. `decimal` settles a cell that could be read either way."""
    values = readings(text)
    return values.get(decimal, values.get(OTHER_MARK[decimal], math.nan))


def parse_numbers(cells: pd.Series, decimal: str) -> Floats:
    """`parse_number` for a column. The plain cells, nearly always all of them, go in one step."""
    plain = cells.str.fullmatch(PLAIN[decimal]).to_numpy()
    if plain.all():
        pointed = cells if decimal == "." else cells.str.replace(",", ".")
        return pyarrow.array(pointed).cast(pyarrow.float64()).to_numpy(zero_copy_only=False)
    values = np.empty(len(cells))
    values[plain] = parse_numbers(cells[plain], decimal)
    codes, others = pd.factorize(cells[~plain])
    values[~plain] = np.array([parse_number(text, decimal) for text in others.tolist()])[codes]
    return values


def is_word(text: str) -> bool:
    """Neither a number nor a way to say that one is missing."""
    return not (text in MISSING or NO_NUMBER.fullmatch(text) or readings(text))


def mostly_numbers(cells: Iterable[str]) -> bool:
    texts = list(cells)
    numbers = sum(bool(readings(text)) for text in texts)
    return numbers > 0 and numbers >= sum(map(is_word, texts))


def find_decimal(cells: Iterable[str], usual: str) -> tuple[str, str | None]:
    """The mark that the clear cells use and, if they do not settle it, a cell that is in doubt."""
    votes = dict.fromkeys((usual, OTHER_MARK[usual]), 0)
    unclear = None
    for text in cells:
        values = readings(text)
        if len(values) == 1:
            votes[next(iter(values))] += 1
        elif len(set(values.values())) == 2:
            unclear = unclear or text
    settled = (votes["."] > 0) != (votes[","] > 0)
    return max(votes, key=votes.__getitem__), None if settled else unclear
