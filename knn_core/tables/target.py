"""Which column to predict, and whether that is a guess."""

import re
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype

from knn_core.arrays import Floats
from knn_core.search import find_neighbors
from knn_core.tables.suggestions import Reason, can_be_target, has_classes, renames

SURE_NAME = re.compile(r"target|label|class|标签|类别|分类|目标", re.I)
TELLING_NAME = re.compile(
    r"(.*[ _.-])?(target|label|class|species|variety|cultivar|outcome|survived|diagnosis|churn)"
    r"|genre|attrition|.*(标签|类别|品种|种类|结果)",
    re.I,
)
LIKELY_NAME = re.compile(
    r"y|(.*[ _.-])?(quality|result|grade|type|status|category|price|value|sales|charges|tip)"
    r"|saleprice|mpg|medv|是否.*|.*(价格|房价|等级|类型)",
    re.I,
)
BACKGROUND_NAME = re.compile(r"sex|gender|age|year|month|region|city|性别|年龄|年份|班级", re.I)

# What counts for a column, beside its `predictability` from 0 to 1.
FOR_LAST, FOR_CLASSES, FOR_NAME = 0.2, 0.4, 0.6
SAMPLE_ROWS, NEIGHBORS = 400, 3
MOST_RIVALS = 3


class Suggestion(NamedTuple):
    target: str
    rivals: tuple[str, ...] = ()  # the next most likely; none unless the target is a guess


def suggest_target(frame: pd.DataFrame, useless: dict[str, Reason]) -> Suggestion:
    """A column with a telling name; else the end that looks more like an answer."""
    usable = [name for name in frame if name not in useless and can_be_target(frame[name])]
    named = [name for name in frame if is_named_target(frame[name], useless)]
    if not usable:
        return Suggestion(named[-1] if named else frame.columns[-1])
    ends = [usable[-1], usable[0]]
    likely = [name for name in reversed(usable) if LIKELY_NAME.fullmatch(name)]
    if {"x", "y"} <= set(frame.columns.str.lower()) and len(usable) > 2:  # coordinates
        likely = [name for name in likely if name.lower() != "y"]
    if named:
        target = max(reversed(named), key=lambda name: (name in ends, is_sure_name(name)))
        alone = all(renames(frame[name], frame[target]) for name in named if name != target)
        sure = (is_sure_name(target) and target.lower() != "class") or (alone and target in ends)
    else:
        target, sure = by_place(frame, useless, usable, likely)
    twins = [name for name in usable if name != target and renames(frame[name], frame[target])]
    if is_numeric_dtype(frame[target]):  # a class's name says more than its number
        twins.append(target)
        target = next((name for name in twins if not is_numeric_dtype(frame[name])), target)
    if sure:
        return Suggestion(target)
    with_classes = [name for name in reversed(usable) if has_classes(frame[name])]
    others = dict.fromkeys([*named, *likely[:1], *ends, *likely, *with_classes])
    rivals = [name for name in others if name in usable and name not in (target, *twins)]
    return Suggestion(target, tuple(rivals[:MOST_RIVALS]))


def is_sure_name(name: str) -> bool:
    return bool(SURE_NAME.fullmatch(name))


def is_named_target(column: pd.Series, useless: dict[str, Reason]) -> bool:
    """A sure name counts even with one class or too many: the user must hear of that."""
    if is_sure_name(column.name):
        names_rows = column.name.lower() != "class" and column.is_unique
        return column.count() > 0 and (can_be_target(column) or not names_rows)
    return bool(TELLING_NAME.fullmatch(column.name)) and column.name not in useless


def by_place(
    frame: pd.DataFrame, useless: dict[str, Reason], usable: list[str], likely: list[str]
) -> tuple[str, bool]:
    """The target of a table that names none, and whether we are sure of it."""
    first, last, end = usable[0], usable[-1], frame.columns[-1]
    if useless.get(end) == "name" and is_numeric_dtype(frame[last]) and not likely:
        return first, False  # names at the end: the table runs from the answer to the name
    contenders = [last, *likely[:MOST_RIVALS]]
    if has_classes(frame[first]) and not BACKGROUND_NAME.fullmatch(first):
        contenders.append(first)
    contenders = list(dict.fromkeys(contenders))
    if frame[end].nunique() == 1 and contenders == [last] and not has_classes(frame[last]):
        return end, True  # one class: the user must hear of it

    def merit(name: str) -> float:
        signs = FOR_LAST * (name == last) + FOR_CLASSES * has_classes(frame[name])
        return signs + FOR_NAME * (name in likely) + predictability(frame[usable], name)

    target = max(contenders, key=merit) if len(contenders) > 1 and len(usable) > 2 else last
    if len(usable) == 2 and not has_classes(frame[last]):  # each predicts the other
        target = contenders[-1] if last not in likely else last
    unrivalled = likely == [last] or (not likely and stands_out(frame, usable))
    return target, target == last and unrivalled and useless.get(end) != "many_values"


def stands_out(frame: pd.DataFrame, usable: list[str]) -> bool:
    """Is the last column the plainest set of classes, and not just one more of a series?"""
    last = frame[usable[-1]]
    if not has_classes(last) or BACKGROUND_NAME.fullmatch(last.name):
        return False
    others = [frame[name] for name in usable[:-1]]
    if not is_numeric_dtype(last):
        others = others[:1] + [column for column in others[1:] if not is_numeric_dtype(column)]
    if len(usable) > 1 and set(frame[usable[-2]].dropna().unique()) == set(last.dropna().unique()):
        return False
    return not any(
        column.nunique() < last.nunique() + (column.name == usable[0])
        and has_classes(column)
        and not BACKGROUND_NAME.fullmatch(column.name)
        for column in others
    )


def predictability(frame: pd.DataFrame, name: str) -> float:
    """From 0 to 1: how much more a row agrees in this column with its neighbours than with any."""
    known = np.flatnonzero(frame[name].notna())
    sample = frame.iloc[np.random.default_rng(0).permutation(known)[:SAMPLE_ROWS]]
    if len(sample) <= 3 * NEIGHBORS:
        return 0
    points = as_points(sample.drop(columns=name))
    found = find_neighbors(points, points, NEIGHBORS + 1).rows
    is_self = found == np.arange(len(found))[:, None]
    near = np.take_along_axis(found, np.argsort(is_self, kind="stable"), axis=1)[:, :NEIGHBORS]
    column = sample[name]
    answers = as_points(
        sample[[name]].astype("str") if has_classes(frame[name]) else column.to_frame()
    )
    spread = 2 * answers.var(axis=0).sum()
    apart = ((answers[near] - answers[:, None]) ** 2).sum(axis=2).mean()
    return max(1 - apart / spread, 0) if spread else 0


def as_points(frame: pd.DataFrame) -> Floats:
    """Numbers as ranks from 0 to 1, and a 0/1 column for each word."""
    ranks = frame.select_dtypes("number").rank(pct=True).fillna(0.5).to_numpy(float)
    codes = [
        column.factorize()[0] + 1 for _, column in frame.select_dtypes(exclude="number").items()
    ]
    return np.hstack([ranks, *(np.eye(code.max() + 1)[code] / 2 for code in codes)])
