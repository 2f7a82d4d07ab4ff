"""Weka's ARFF and Orange's .tab: formats that say what their columns are."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

import pandas as pd

from knn_core.errors import InputError
from knn_core.tables.text_file import Row, lines_of

ARFF_START = re.compile(r"(\s*+%[^\r\n]*+)*+\s*+@relation\s", re.I)
ARFF_ATTRIBUTE = re.compile(r"""\s*@attribute\s+('.*?'|".*?"|[^\s{]+)\s*(.*)""", re.I)
ORANGE_TYPES = {"c", "continuous", "d", "discrete", "s", "string", "text", "t", "time"}
ORANGE_FLAG = re.compile(r"[cmiw]|class|meta|ignore|weight|\S+=.*")
ORANGE_NAME = re.compile(r"(?:(?=[cmiCDST])([cmi]?)([CDST]?)#)?(.*)", re.S)


class Declared(NamedTuple):
    """Columns by their place in the grid."""

    target: int | None = None
    unused: frozenset[int] = frozenset()
    text: frozenset[int] = frozenset()  # categories, even where they are written as numbers


def read_arff(text: str) -> tuple[Iterator[Row], Declared]:
    """The names as row 1, then the data by its lines. Weka's class is the last attribute."""
    from sklearn.externals import _arff as arff  # liac-arff, whose own release has no wheel

    number = 0

    def lines() -> Iterator[str]:
        nonlocal number
        for number, line in enumerate(lines_of(text), start=1):  # noqa: B007
            yield as_written(line)

    def rows() -> Iterator[Row]:
        try:
            file = arff.load(lines(), return_type=arff.DENSE_GEN)
            kinds.extend(kind for _, kind in file["attributes"])
            yield 1, [name for name, _ in file["attributes"]]
            for values in file["data"]:
                yield number, ["?" if value is None else value for value in values]
        except (arff.ArffException, ValueError, LookupError) as error:
            raise InputError("table_bad_arff", row=number) from error

    kinds: list[object] = []
    found = rows()
    names = next(found)
    nominal = frozenset(place for place, kind in enumerate(kinds) if isinstance(kind, list))
    return chain([names], found), Declared(len(kinds) - 1, text=nominal)


def as_written(line: str) -> str:
    """Ask for strings: the library has no dates, and would rewrite the numbers."""
    if attribute := ARFF_ATTRIBUTE.match(line):
        name, kind = attribute.groups()
        values = kind[: kind.rfind("}") + 1] if kind.startswith("{") else "string"
        return f"@attribute {name} {values}"
    return "@relation table" if ARFF_START.match(line) else line.strip().removesuffix(",")


def orange_columns(cells: pd.DataFrame) -> tuple[pd.DataFrame, Declared] | None:
    """The cells without Orange's marks: rows of types and flags, or names such as "cD#kind"."""
    names = cells.iloc[0].str.extract(ORANGE_NAME).fillna("")
    if (names[0] == "c").any():
        plain = cells.copy()
        plain.iloc[0] = names[2]
        return plain, declared_by(names[1].str.lower().tolist(), names[0].tolist())
    types, flags = cells.reindex([2, 3], fill_value="").to_numpy().tolist()
    typed = all(kind in ORANGE_TYPES or not kind or " " in kind for kind in types)
    flagged = all(ORANGE_FLAG.fullmatch(flag) for cell in flags for flag in cell.split())
    spelled_out = any(len(word) > 1 for word in flags)
    if not (typed and flagged and (spelled_out or ("" in flags and set(types) <= ORANGE_TYPES))):
        return None
    return cells.drop([2, 3], errors="ignore"), declared_by(types, flags)


def declared_by(types: list[str], flags: list[str]) -> Declared:
    def having(*words: str) -> list[int]:
        return [place for place, cell in enumerate(flags) if set(cell.split()) & set(words)]

    return Declared(
        target=next(iter(having("c", "class")), None),
        unused=frozenset(having("m", "meta", "i", "ignore", "w", "weight")),
        text=frozenset(p for p, kind in enumerate(types) if kind not in ("", "c", "continuous")),
    )
