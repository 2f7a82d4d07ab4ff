"""Columns and classes by name. Users' names appear only here, and only as Python literals."""

from collections.abc import Iterable

from knn_core.model.dataset import Dataset
from knn_lab.board.i18n import TEXTS, t

MOST_LISTED = 50  # a script leaves out a longer list of columns, which it does not need
# Where the built-in data's names are worded.
PREFIXES = {
    "films": "movies.",
    "book": "dating.",
    "simulated": "dating.",
    "diabetes": "regression.",
}

TABLE = """\
import pandas as pd

pd.set_option("display.html.use_mathjax", False)
{columns}frame = pd.DataFrame(X, columns=COLUMNS)
answers = pd.Series({answers}){known}
frame.insert(0, {heading!r}, answers, allow_duplicates=True)
frame
"""


def as_on_the_page(data: Dataset, names: Iterable[str]) -> list[str]:
    prefix = PREFIXES.get(data.name)
    return [t(prefix + name) if prefix and prefix + name in TEXTS else str(name) for name in names]


def column_list(data: Dataset) -> str:
    if not data.columns:
        return f'COLUMNS = [f"x{{i + 1}}" for i in range({data.features.shape[1]})]\n'
    return f"COLUMNS = {as_on_the_page(data, data.columns)!r}  # x1, x2, ...\n"


def is_listed(data: Dataset) -> bool:
    return 0 < len(data.columns) <= MOST_LISTED


def name_lists(data: Dataset) -> str:
    classes = f"CLASSES = {as_on_the_page(data, data.classes)!r}  # y = 0, 1, ...\n"
    return column_list(data) * is_listed(data) + classes * bool(data.classes)


def named_table(data: Dataset, labelled: bool) -> str:
    return TABLE.format(
        columns="" if is_listed(data) else column_list(data),
        answers="[CLASSES[int(label)] for label in y]" if data.classes else "y",
        known="" if labelled else ".where(fold < 0)",
        heading=t("code.table_class" if data.classes else "code.table_value"),
    )
