import io

import numpy as np
import pandas as pd
import pytest
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, OneHotEncoder, StandardScaler

from knn_core import InputError
from knn_core.datasets import read_table
from knn_core.tables.download import safe_csv
from knn_core.tables.evaluation import MAX_TEST_ROWS, make_evaluation, predict_every_k
from knn_core.tables.new_rows import read_new_rows
from knn_core.tables.problem import Choices, make_problem

SCALERS = {"none": "passthrough", "minmax": MinMaxScaler(), "zscore": StandardScaler()}


def people(rows=100):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"height": random.normal(170, 9, rows), "pay": random.normal(4e4, 9e3, rows)}
    )
    frame["town"] = random.choice(["Leeds", "York", "Hull"], rows)
    frame["kind"] = np.where(frame["height"] + random.normal(0, 5, rows) > 170, "tall", "short")
    frame.loc[::7, "height"] = np.nan
    frame.loc[::9, "town"] = np.nan
    return frame


def as_table(frame):
    return read_table(frame.to_csv(index=False).encode())


def referee(model, scaling, numbers):
    words = make_pipeline(
        SimpleImputer(strategy="most_frequent"), OneHotEncoder(handle_unknown="ignore")
    )
    amounts = make_pipeline(SimpleImputer(strategy="median"), SCALERS[scaling])
    return make_pipeline(make_column_transformer((amounts, numbers), (words, ["town"])), model)


def codes(notes):
    return {note.code: note.details for note in notes}


def test_columns_that_would_spoil_the_error_rate_are_left_out():
    frame = people()
    random = np.random.default_rng(1)
    spoilers = {
        "n": ("row_number", random.permutation(100) + 1),
        "customer_id": ("id", random.integers(0, 10**6, 100)),
        "who": ("name", [f"Ann {chr(65 + n // 10)}. {chr(65 + n % 10)}." for n in range(100)]),
        "country": ("constant", "UK"),
        "remark": ("mostly_missing", [1.5, 2.5] * 5 + [np.nan] * 90),
        "code": ("copy", (frame["kind"] == "tall") * 1),
    }
    for name, (_, values) in spoilers.items():
        frame.insert(0, name, values)
    table = as_table(frame)
    assert table.left_out == {name: reason for name, (reason, _) in spoilers.items()}
    assert table.features == ["height", "pay", "town"]
    assert {f"note_{why}" for why, _ in spoilers.values()} <= set(codes(make_problem(table).notes))
    chosen = make_problem(table, Choices(features=("n", "pay")))
    assert [feature.name for feature in chosen.features] == ["n", "pay"]


@pytest.mark.parametrize(
    ("columns", "target", "task"),
    [
        (["kind", "height", "pay"], "kind", "classification"),
        (["height", "town", "pay"], "pay", "regression"),
        (["height", "pay", "kind", "country"], "kind", "classification"),
    ],
)
def test_suggested_target_and_task(columns, target, task):
    table = as_table(people().assign(country="UK")[columns])
    assert (table.target, table.task) == (target, task)


def test_a_counting_column_is_kept_if_it_is_all_there_is_or_may_be_chance():
    assert as_table(people()[["pay"]].reset_index(names="day")).features == ["day"]
    assert read_table(b"x,y,kind\n1,2,a\n2,3,a\n3,1,b\n4,5,b\n").features == ["x", "y"]


def test_gaps_repeats_and_small_classes_are_counted():
    frame = people()
    frame.loc[1, "kind"], frame.loc[2, "kind"] = np.nan, "giant"
    table = as_table(pd.concat([frame, frame.iloc[3:6]]))
    notes = codes(make_problem(table).notes)
    assert notes["note_no_target"]["count"] == 1
    assert notes["note_missing_fill"] == {"count": 27, "columns": "height (15), town (12)"}
    assert notes["note_copies"]["count"] == 3
    assert notes["note_small_classes"]["classes"] == "giant (1)"
    assert len(make_problem(table, Choices(missing="drop", drop_repeats=True))) == len(
        frame.dropna()
    )


def test_numbered_classes_sort_as_numbers():
    table = read_table(b"a,label\n1.5,10\n2.5,2\n3.5,1\n4.5,10\n5.5,2\n6.5,1\n")
    assert make_problem(table).classes == ("1", "2", "10")


@pytest.mark.parametrize("scaling", SCALERS)
def test_a_split_matches_scikit_learns_pipeline(scaling):
    frame = people()
    evaluation = make_evaluation(problem := make_problem(as_table(frame)), scaling)
    train, test = frame.iloc[evaluation.model.rows], frame.iloc[evaluation.test]
    model = referee(KNeighborsClassifier(5), scaling, ["height", "pay"]).fit(train, train["kind"])
    neighbors = evaluation.test_neighbors(5, 2)
    distances, _ = model[-1].kneighbors(model[0].transform(test))
    np.testing.assert_allclose(neighbors.distances, distances, rtol=1e-6)
    predicted = predict_every_k(problem, neighbors, 0)[:, -1]
    assert [problem.classes[place] for place in predicted] == list(model.predict(test))


def test_a_tiny_table_is_prepared_again_for_each_row_left_out():
    frame = people(16).drop(columns="kind")
    frame["height"] = np.random.default_rng(2).normal(170, 9, 16)
    frame.loc[3, "height"], frame.loc[4, "town"] = np.nan, "Bath"
    evaluation = make_evaluation(problem := make_problem(as_table(frame), Choices(target="pay")))
    assert (evaluation.leave_one_out, evaluation.largest_k) == (True, 15)
    model = referee(KNeighborsRegressor(3, weights="distance"), "minmax", ["height"])
    expected = cross_val_predict(model, frame, frame["pay"], cv=LeaveOneOut())
    predicted = predict_every_k(problem, evaluation.test_neighbors(3, 2), 1)[:, -1]
    np.testing.assert_allclose(predicted, expected)


def test_a_long_table_tests_a_bounded_number_of_rows():
    assert len(make_evaluation(make_problem(as_table(people(6000)))).test) == MAX_TEST_ROWS


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: rows.to_csv(index=False),
        lambda rows: rows[["town", "pay", "height"]].rename(columns=str.upper).to_csv(),
        lambda rows: rows.drop(columns="kind").to_csv(
            index=False, header=False, sep="\t", decimal=","
        ),
        lambda rows: rows.assign(town=rows["town"].str.lower(), kind="").to_csv(index=False),
    ],
)
@pytest.mark.parametrize("count", [1, 20])
def test_new_rows_get_the_answers_that_test_rows_got(save, count):
    table = as_table(frame := people())
    evaluation = make_evaluation(problem := make_problem(table))
    new = read_new_rows(save(frame.iloc[evaluation.test[-count:]]).encode(), table, problem)
    expected = predict_every_k(problem, evaluation.test_neighbors(5, 2), 0)[-count:, -1]
    np.testing.assert_array_equal(new.values, problem.values[evaluation.test[-count:]])
    found = evaluation.model.neighbors(new.values, 5, 2)
    np.testing.assert_array_equal(predict_every_k(evaluation.problem, found, 0)[:, -1], expected)


def test_new_rows_that_do_not_fit():
    problem = make_problem(table := as_table(people()))
    new = read_new_rows(b"height,pay,town\n170,,Paris\n", table, problem)
    assert set(codes(new.notes)) == {"note_new_category", "note_new_gaps"}
    with pytest.raises(InputError, match="lack these columns: town"):
        read_new_rows(b"height,pay\n170,1\n", table, problem)
    with pytest.raises(InputError, match="Row 3, column “pay”: “lots”"):
        read_new_rows(b"height,pay,town\n170,1,York\n171,lots,York\n", table, problem)


def test_downloads_hold_no_formula():
    texts = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =1", "-1.5", ">50K", 'a "b"\nc', "好"]
    data = safe_csv(pd.DataFrame({"=name": texts, "n": -1.5}))
    assert pd.read_csv(io.BytesIO(data), dtype=str).to_dict("list") == {
        "'=name": [f"'{text}" for text in texts[:5]] + texts[5:],
        "n": ["-1.5"] * len(texts),
    }
