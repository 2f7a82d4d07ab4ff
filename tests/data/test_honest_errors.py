import itertools
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings, strategies
from sklearn import datasets

from knn_core import InputError
from knn_core.datasets import read_table
from knn_core.tables import table as tables
from knn_core.tables.complete_rows import complete_rows
from knn_core.tables.headings import told_apart
from knn_core.tables.options import ReadOptions
from knn_core.tables.problem import Choices, make_problem
from tests.data.look_alikes import HEADED, LAYOUTS, as_table, error_rates, simulate

CASES = Path(__file__).parent / "choices"


def test_copies_count_once_unless_they_are_asked_for():
    table = read_table(CASES / "copied_rows.csv")
    problem = make_problem(table)
    assert (len(problem), len(complete_rows(problem)[0]), table.doubts) == (100, 100, {})
    assert 0.35 < error_rates(problem, 0, 1, "leave_one_out")[0] < 0.65
    assert len(make_problem(table, Choices(drop_repeats=False))) == 300


@pytest.mark.parametrize("ids", [None, range(1025), [f"P{n:04}" for n in range(1025)]])
@pytest.mark.parametrize("name", ["heart", "diabetes", "insurance", "glass_csv"])
def test_an_oversampled_table_with_or_without_new_ids(name, ids):
    frame = simulate(name)[0].head(302)
    more = pd.concat([frame, frame.sample(1025 - len(frame), replace=True, random_state=0)])
    if ids:
        more.insert(0, "patient", ids)
    assert len(make_problem(as_table(more))) == len(frame)


@pytest.mark.parametrize("coded", [False, True])
@pytest.mark.parametrize(
    ("rows", "columns", "values"),
    [(30, 3, 2), (200, 4, 3), (500, 6, 3), (1728, 6, 4), (435, 16, 2), (3000, 10, 3), (400, 2, 40)],
)
def test_chance_repeats_of_columns_that_go_together_stay(rows, columns, values, coded):
    random = np.random.default_rng(0)
    common = random.normal(size=(rows, 1))
    frame = pd.DataFrame(common + random.normal(0, 0.7, (rows, columns))).add_prefix("q")
    frame = frame.apply(pd.qcut, q=values, labels=False)
    if coded:
        frame = pd.get_dummies(frame.astype(str), dtype=int)
    frame["label"] = np.where(frame.iloc[:, 0] + common[:, 0] > 0.5, "yes", "no")
    assert frame.duplicated().any()
    assert len(make_problem(as_table(frame))) == rows


@pytest.mark.parametrize("testing", ["split", "leave_one_out"])
def test_the_files_order_decides_no_tie(testing):
    problem = make_problem(read_table(CASES / "sorted_ties.csv"))
    assert len(problem) == 100
    rates = [error_rates(problem, seed, 15, testing)[-1] for seed in range(8)]
    assert np.mean(rates) == pytest.approx(0.2, abs=0.03)
    assert complete_rows(problem)[0].target[:15].mean() < 0.5


def test_a_finer_label_is_left_out_and_classes_have_names():
    table = read_table(CASES / "subtype_leak.tsv")
    assert table.features == ["mass", "width"]
    assert make_problem(table).classes == ("hazel", "pecan", "walnut")
    assert "nut_subtype" in table.doubts["leak"].translate("zh")


def test_a_leak_follows_the_target_and_the_features():
    table = read_table(CASES / "sign_leak.csv")
    assert "change" in table.doubts["leak"].translate("en")
    assert make_problem(table).leaks == ("change",)
    assert make_problem(table, Choices(target="before")).leaks == ()
    assert make_problem(table, Choices(features=("before",))).leaks == ()


def test_a_number_in_other_units_leaks():
    frame = simulate("advertising")[0]
    frame.insert(0, "euros", (frame["Sales"] * 0.9).round(1))
    assert make_problem(as_table(frame)).leaks == ("euros",)


@pytest.mark.parametrize(
    ("name", "target", "features", "guessed"),
    [
        ("target_second_after_id.data", "#2", ["#3", "#4", "#5"], True),
        ("target_first_counts_last.csv", "shape", ["width", "height", "holes"], True),
        ("text_first_count_target_last.data", "#4", ["#1", "#2", "#3"], True),
        ("column_named_no.csv", "air", ["NO", "CO"], False),
        ("long_ids.csv", "类别", ["时长", "睡眠"], False),
    ],
)
def test_targets_and_ids(name, target, features, guessed):
    table = read_table(CASES / name)
    assert (table.target, table.features, "target" in table.doubts) == (target, features, guessed)


@pytest.mark.parametrize("name", LAYOUTS)
def test_the_layouts_that_courses_use(name):
    frame, target = simulate(name)
    data = frame.to_csv(index=False, header=name in HEADED).encode()
    table = read_table(data, ReadOptions(header=int(name in HEADED)))
    assert table.target == target
    assert "leak" not in table.doubts
    assert len(make_problem(table)) == len(frame)


@pytest.mark.parametrize("first", [False, True])
@pytest.mark.parametrize("name", ["iris", "wine", "breast_cancer", "digits"])
def test_real_classes_are_found_at_either_end_with_no_heading(name, first):
    rows, labels = getattr(datasets, f"load_{name}")(return_X_y=True)
    table = as_table(pd.DataFrame(np.c_[labels, rows] if first else np.c_[rows, labels]), False)
    assert table.target == table.frame.columns[0 if first else -1]
    assert "leak" not in table.doubts
    assert len(make_problem(table)) == len(rows)


def test_a_table_of_every_combination_ends_in_its_answer():
    frame = pd.DataFrame(itertools.product(range(3), range(4), range(4), range(3)))
    frame[4] = frame.sum(axis=1) // 3
    table = as_table(frame.map(lambda code: "abcd"[code]).add_prefix("q"))
    assert (table.target, len(make_problem(table))) == ("q4", 144)


@pytest.mark.parametrize("classes", [range(51), [f"kind {n}" for n in range(51)]])
def test_too_many_classes_get_the_limit_and_not_another_target(classes):
    frame = simulate("advertising")[0].head(153).assign(**{"class": list(classes) * 3})
    with pytest.raises(InputError, match="“class” has 51 different values, and the limit is 50"):
        make_problem(as_table(frame))


def test_row_names_under_an_empty_heading_are_left_out():
    frame = simulate("drug")[0].sample(50, random_state=0)
    assert read_table(frame.to_csv().encode()).left_out == {"#1": "id"}


def test_what_a_file_declares_is_followed():
    contents = as_table(simulate("drug")[0]).contents
    declared = replace(contents, declared_target="BP", declared_unused=frozenset({"Age"}))
    table = tables.as_table(declared)
    assert (table.target, table.left_out, table.doubts) == ("BP", {"Age": "declared"}, {})


def test_long_headings_keep_the_words_that_differ():
    start = "How satisfied are you, all in all, with the "
    names = [f"{start}food?", f"{start}rooms?", "age"]
    assert told_apart(names) == ["How satisfied…food?", "How satisfied…rooms?", "age"]


@settings(derandomize=True)
@given(
    strategies.sets(
        strategies.lists(strategies.sampled_from(["a" * 9, "a" * 30, "b", " ", "好"])).map("".join)
    ),
    strategies.sampled_from([8, 24, 40]),
)
def test_different_names_never_look_the_same(names, most):
    assert len(set(told_apart(sorted(names), most))) == len(names)
