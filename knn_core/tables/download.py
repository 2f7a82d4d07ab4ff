"""Users' rows with their predictions, as CSV files that a spreadsheet opens as plain data."""

import io
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from pandas.api.types import is_numeric_dtype

from knn_core.batches import batches
from knn_core.tables.cells import Source, read_grid
from knn_core.tables.pacing import columns_of
from knn_core.tables.problem import Problem
from knn_core.tables.table import Table

DIGITS = 12  # of a predicted number: the rest is the noise of adding floats
PIECE_CELLS = 20_000
WIDE = 100  # columns; beyond this, fewer rows at a time cost more than they save
FORMULA = r"\s*[=+\-@＝＋－＠]|[\t\r]"
HARMLESS = r"[-+]+|[-+][$€£¥]?[0-9][0-9., ]*([eE][-+]?[0-9]+)?[%°℃€a-zA-Z]*|[-+][.,][0-9]+"


def written_rows(source: Source, table: Table) -> pd.DataFrame:
    """The table's rows as its file has them. They are read again, as they are large to keep."""
    cells, headings = read_grid(source, table.reading).cells, table.contents.headings
    return cells.loc[table.file_rows, list(headings)].rename(columns=headings)


def with_answers(rows: pd.DataFrame, name: str, problem: Problem, answers: NDArray[Any]) -> bytes:
    """The rows as they came, with one more column."""
    if problem.classes:
        column = np.array(problem.classes, dtype=object)[answers]
    else:
        size = np.ceil(np.log10(np.abs(problem.target).max()))
        column = np.array([round(value, DIGITS - int(size)) + 0 for value in answers.tolist()])
    return safe_csv(pd.concat([rows, pd.Series(column, rows.index, name=name)], axis=1))


def safe_csv(frame: pd.DataFrame) -> bytes:
    """With the byte-order mark that Excel needs to read Chinese."""
    columns = {
        place: column if is_numeric_dtype(column) else as_plain_text(column)
        for place, (_, column) in enumerate(columns_of(frame))
    }
    names = as_plain_text(pd.Series(frame.columns)).tolist()
    plain, text = pd.DataFrame(columns), io.StringIO()
    style: dict[str, Any] = {"index": False, "lineterminator": "\r\n", "float_format": "%.15g"}
    plain.head(0).to_csv(text, header=names, **style)
    for part in batches(len(plain), min(plain.shape[1], WIDE), PIECE_CELLS):
        plain.iloc[part].to_csv(text, header=False, **style)
    return text.getvalue().encode("utf_8_sig")


def as_plain_text(cells: pd.Series) -> pd.Series:
    """A leading apostrophe stops "=1+1" from being run as a formula."""
    texts = cells.astype("str")
    runs = texts.str.match(FORMULA) & ~texts.str.fullmatch(HARMLESS)
    return texts.mask(runs, "'" + texts)
