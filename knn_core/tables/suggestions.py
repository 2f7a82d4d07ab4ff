"""What kind of thing each column holds, and which columns would spoil the error rate."""

import re
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from knn_core.tables.leaks import leaking_columns
from knn_core.tables.limits import MAX_CATEGORIES, MAX_CELLS, MAX_CLASSES
from knn_core.tables.pacing import columns_of

Task = Literal["classification", "regression"]
Reason = Literal[
    "declared",
    "constant",
    "row_number",
    "id",
    "name",
    "many_values",
    "mostly_missing",
    "copy",
    "leak",
]

ID_NAME = re.compile(
    r"(?i:(.*[ _.-]|customer|user|student|patient)?(id|uuid)|id[ _].*|rownames|unnamed: 0)"
    r"|.*[a-z\u4e00-\u9fff](Id|ID)|.*(编号|序号|学号|工号|账号|证号)"
)
# These also name measurements, such as nitric oxide, so the values must bear them out.
NUMBER_NAME = re.compile(r"(.*[ _.-])?(no\.?|number)|index|#|row( ?n(o|um|umber))?|.*号码?", re.I)
NAME_NAME = re.compile(r"(.*[ _])?name|title|.*(姓名|名称|名字|片名)", re.I)
CLASS_NAME = re.compile(r"class|label|类别|分类", re.I)
CODE = r"[A-Za-z_ -]*[0-9]+[A-Za-z]?"


def can_be_target(column: pd.Series) -> bool:
    return column.count() > 0 and (is_numeric_dtype(column) or column.nunique() <= MAX_CLASSES)


def has_classes(column: pd.Series) -> bool:
    """Words, a few whole numbers that come again and again, or classes that are numbered."""
    if not is_numeric_dtype(column):
        return True
    values = column.dropna().unique()
    if len(values) <= 2:
        return True
    few = len(values) <= min(max(10, column.count() / 50), 20, column.count() * 0.6)
    numbered = CLASS_NAME.fullmatch(column.name) and np.ptp(values) < 1.1 * len(values)
    return bool((few or numbered) and (values == values.round()).all())


def suggest_task(column: pd.Series) -> Task:
    return "classification" if has_classes(column) else "regression"


def useless_columns(frame: pd.DataFrame, unnamed: frozenset[str]) -> dict[str, Reason]:
    """The columns that are no use whatever the target, each with its reason."""
    reasons = {
        name: why_useless(column, place == 0, name in unnamed)
        for place, (name, column) in enumerate(columns_of(frame))
    }
    first = frame.columns[0]
    if unnamed == {first} and frame[first].is_unique and frame.shape[1] > 2:
        reasons[first] = reasons[first] or "id"  # row names, as R and pandas save them
    return {name: reason for name, reason in reasons.items() if reason}


def why_useless(column: pd.Series, first: bool, unnamed: bool) -> Reason | None:
    filled = column.dropna()
    distinct = filled.nunique()
    if distinct <= 1:
        return "constant" if distinct else "mostly_missing"
    varied = distinct > len(filled) / 2
    named_id = ID_NAME.fullmatch(column.name) and (varied or distinct > 20)
    if is_numeric_dtype(column):
        values = filled.to_numpy()
        if (values == values.round()).all():
            if varied and (unnamed or len(filled) >= 10) and counts_rows(filled, first):
                return "row_number"
            if named_id or (varied and looks_like_serial_numbers(filled, first, unnamed)):
                return "id"
    elif named_id:
        return "id"
    elif varied and (distinct > 10 or NAME_NAME.fullmatch(column.name) or filled.is_unique):
        return "id" if filled.head(100).str.fullmatch(CODE).all() else "name"
    elif distinct > MAX_CATEGORIES:
        return "many_values"
    return "mostly_missing" if len(filled) < len(column) / 2 else None


def counts_rows(numbers: pd.Series, first: bool) -> bool:
    """1, 2, 3 and so on: shuffled, or as a first column with some rows taken out."""
    if not numbers.is_unique:
        return False
    span, long = np.ptp(numbers) + 1, len(numbers) >= 20
    if first and numbers.is_monotonic_increasing:
        return span <= len(numbers) * (2 if long else 1)
    return long and span == len(numbers)


def looks_like_serial_numbers(numbers: pd.Series, first: bool, unnamed: bool) -> bool:
    """Seldom repeated, not rounded as prices are, and marked by their length, place or name."""
    if numbers.nunique() <= 0.8 * len(numbers) or (numbers % 10 == 0).mean() >= 0.5:
        return False
    long = numbers.median() >= 100_000
    if NUMBER_NAME.fullmatch(numbers.name):
        return long or (numbers.is_unique and numbers.is_monotonic_increasing)
    one_length = numbers.min() >= 1e8 and np.ptp(np.floor(np.log10(numbers))) == 0
    return one_length or (long and first and unnamed)


def columns_to_leave_out(
    frame: pd.DataFrame, target: str, useless: dict[str, Reason]
) -> dict[str, Reason]:
    others = [name for name in frame if name != target]
    reasons = {name: useless[name] for name in others if name in useless}
    if len(reasons) == len(others):  # all there is to go on, as in "day, sales"
        return {name: reason for name, reason in reasons.items() if reason != "row_number"}
    kept = [name for name in others if name not in reasons]
    copies = [name for name in kept if renames(frame[name], frame[target])]
    if len(copies) < len(kept):
        reasons |= dict.fromkeys(copies, "copy")
    kept = [name for name in kept if name not in reasons]
    # Words that decide the class are a finer label. A number may just be a good measurement.
    if not all(map(is_numeric_dtype, frame.dtypes[kept])) and has_classes(frame[target]):
        leaks = leaking_columns(frame[kept], frame[target], classes=True)
        reasons |= {name: "leak" for name in leaks if not is_numeric_dtype(frame[name])}
    widths = {name: encoded_width(frame[name]) for name in kept if name not in reasons}
    while sum(widths.values()) * len(frame) > MAX_CELLS:
        widest = max(widths, key=widths.__getitem__)
        reasons[widest] = "many_values"
        del widths[widest]
    return reasons


def renames(column: pd.Series, target: pd.Series) -> bool:
    """Is this the target under other names, such as a class's number beside its name?"""
    if len(column) < 20:
        return False  # in so few rows it can be chance
    if not np.array_equal(column.head(20).factorize()[0], target.head(20).factorize()[0]):
        return False
    codes, values = column.factorize()
    if len(values) > len(column) / 2:
        return column.equals(target)
    return np.array_equal(codes, target.factorize()[0])


def encoded_width(column: pd.Series) -> int:
    return 1 if is_numeric_dtype(column) else column.nunique()
