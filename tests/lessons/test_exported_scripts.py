"""Each page's downloaded script prints the number on screen."""

import pytest

from tests.lessons.reading import text


@pytest.mark.parametrize(
    ("lesson", "query"),
    [
        ("dating", "k=4"),
        ("dating", "k=9&w=2.5&p=1.3&scaling=zscore&seed=7&test=30"),
        ("dating", "k=1&mistake=own&p=inf"),
        ("dating", "w=1&mistake=all&split=first"),
        ("choosing_k", "k=7"),
        ("choosing_k", "experiment=grid&data=simulated&folds=10&w=1&p=3"),
        ("choosing_k", "experiment=sealed&data=blobs&folds=each"),
        ("choosing_k", "experiment=luck&data=circles&k=2"),
        ("regression", "experiment=table&w=0.5&p=1&k=12"),
    ],
)
def test_the_script_prints_the_error_on_screen(download_and_run, lesson, query):
    board, printed = download_and_run(lesson, query)
    error = printed.get("Error rate") or printed["Root mean square error"]
    assert error == text(board, "error-rate")
    assert printed["Rows that KNN Lab predicts otherwise"] == "0"
    assert ": 0 of" in text(board, "script-agreement")


@pytest.mark.parametrize(
    ("lesson", "query"), [("movies", ""), ("movies", "x=3&y=95&k=4&w=2"), ("regression", "w=1")]
)
def test_the_script_prints_the_prediction_on_screen(download_and_run, lesson, query):
    board, printed = download_and_run(lesson, query)
    assert printed["Prediction"] == text(board, "prediction").lower()


def test_page_and_script_count_the_same_differing_rows(download_and_run):
    board, printed = download_and_run("dating", "k=2&tie=nearest&scaling=none")
    differ = int(printed["Rows that KNN Lab predicts otherwise"])
    assert differ > 0
    assert f"predicts {differ} of" in text(board, "script-agreement")
