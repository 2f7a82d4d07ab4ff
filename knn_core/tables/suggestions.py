"""Which column to predict, and which columns would spoil the error rate."""

import re
from typing import Literal

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from knn_core.tables.limits import MAX_CATEGORIES, MAX_CELLS, MAX_CLASSES

Task = Literal["classification", "regression"]
Reason = Literal["constant", "row_number", "id", "name", "many_values", "mostly_missing", "copy"]

TARGET_NAMES = (  # the surest first
    re.compile(r"target|label|class|标签|类别|分类|目标", re.I),
    re.compile(r"species|variety|outcome|survived|diagnosis|churn|genre|品种|种类|结果", re.I),
)
LIKELY_TARGET = re.compile(r"y|quality|result|grade|(sale ?)?price|mpg|价格|房价|等级", re.I)
ID_NAME = re.compile(
    r"(?i:(.*[ _.-])?(id|uuid)|id[ _].*|index|no\.?|#|row( ?n(o|um|umber))?|rownames|unnamed: 0)"
    r"|.*[a-z\u4e00-\u9fff](Id|ID)|.*(编号|序号|学号|工号|账号)"
)
NAME_NAME = re.compile(r"(.*[ _])?name|title|.*(姓名|名称|名字|片名)", re.I)


def suggest_target(frame: pd.DataFrame, useless: dict[str, Reason]) -> str:
    """A column with a telling name; else classes at either end; else the last column."""
    usable = [name for name in frame if name not in useless and can_be_target(frame[name])]
    for pattern in TARGET_NAMES:
        named = [name for name in frame if pattern.fullmatch(name) and can_be_target(frame[name])]
        if named:
            return named[-1]
    last = frame.columns[-1]
    if not usable:
        return last
    if useless.get(last) == "name" and is_numeric_dtype(frame[usable[-1]]):
        return usable[0]  # names at the end: the table runs from the answer to the name
    coordinates = {"x", "y"} <= set(frame.columns.str.lower())
    likely = [name for name in usable if LIKELY_TARGET.fullmatch(name) and not coordinates]
    for name in (usable[-1], *reversed(likely), usable[0]):
        if name in likely or has_classes(frame[name]):
            return name
    return last if frame[last].nunique() == 1 else usable[-1]  # one class: the user must hear of it


def can_be_target(column: pd.Series) -> bool:
    return column.count() > 0 and (is_numeric_dtype(column) or column.nunique() <= MAX_CLASSES)


def has_classes(column: pd.Series) -> bool:
    """Words, or a few whole numbers that come again and again."""
    if not is_numeric_dtype(column):
        return True
    values = column.dropna().unique()
    few = len(values) <= min(max(10, column.count() / 50), 20, column.count() * 0.6)
    return len(values) <= 2 or (few and bool((values == values.round()).all()))


def suggest_task(column: pd.Series) -> Task:
    return "classification" if has_classes(column) else "regression"


def useless_columns(frame: pd.DataFrame, unnamed: frozenset[str]) -> dict[str, Reason]:
    """The columns that are no use whatever the target, each with its reason."""
    reasons = {
        name: why_useless(column, place == 0, name in unnamed)
        for place, (name, column) in enumerate(frame.items())
    }
    return {name: reason for name, reason in reasons.items() if reason}


def why_useless(column: pd.Series, first: bool, unnamed: bool) -> Reason | None:
    filled = column.dropna()
    distinct = filled.nunique()
    if distinct <= 1:
        return "constant" if distinct else "mostly_missing"
    varied = distinct > len(filled) / 2
    if is_numeric_dtype(column):
        values = filled.to_numpy()
        if varied and (values == values.round()).all():
            if (unnamed or len(filled) >= 10) and counts_rows(filled, first):
                return "row_number"
            if first and unnamed and looks_like_serial_numbers(filled):
                return "id"
    elif varied and (distinct > 10 or NAME_NAME.fullmatch(column.name) or filled.is_unique):
        return "name"
    elif distinct > MAX_CATEGORIES:
        return "many_values"
    if ID_NAME.fullmatch(column.name) and (varied or distinct > 20):
        return "id"
    return "mostly_missing" if len(filled) < len(column) / 2 else None


def counts_rows(numbers: pd.Series, first: bool) -> bool:
    """1, 2, 3 and so on: shuffled, or as a first column with some rows taken out."""
    if not numbers.is_unique:
        return False
    span, long = np.ptp(numbers) + 1, len(numbers) >= 20
    if first and numbers.is_monotonic_increasing:
        return span <= len(numbers) * (2 if long else 1)
    return long and span == len(numbers)


def looks_like_serial_numbers(numbers: pd.Series) -> bool:
    """Long, seldom repeated, and not rounded as prices are."""
    long = numbers.quantile(0.05) >= 100_000
    return long and numbers.nunique() > 0.8 * len(numbers) and (numbers % 10 == 0).mean() < 0.5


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
