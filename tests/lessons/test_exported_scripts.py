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
    assert printed["Rows that scikit-learn predicts otherwise"] == "0"
    assert ": 0 of" in text(board, "script-agreement")


@pytest.mark.parametrize(
    ("lesson", "query"), [("movies", ""), ("movies", "x=3&y=95&k=4&w=2"), ("regression", "w=1")]
)
def test_the_script_prints_the_prediction_on_screen(download_and_run, lesson, query):
    board, printed = download_and_run(lesson, query)
    assert printed["Prediction"] == text(board, "prediction")


def test_page_and_script_count_the_same_differing_rows(download_and_run):
    board, printed = download_and_run("dating", "k=2&tie=nearest&scaling=none")
    assert (
        printed["Error rate"] == text(board, "error-rate") != printed["Error rate by scikit-learn"]
    )
    differ = int(printed["Rows that scikit-learn predicts otherwise"])
    assert differ > 0
    assert f"predicts {differ} of" in text(board, "script-agreement")


def test_the_script_follows_the_tie_rule_on_the_movie_page(download_and_run):
    first, nearest = (
        download_and_run("movies", f"k=4&x=3&y=95&tie={tie}") for tie in ("first", "nearest")
    )
    assert first[1]["Prediction"] != nearest[1]["Prediction"]
    assert nearest[1]["Prediction"] == text(nearest[0], "prediction")


def test_the_script_follows_the_page_on_equally_distant_digits(download_and_run):
    board, printed = download_and_run("digits", "view=raw&k=4&tie=nearest")
    assert printed["Error rate"] == text(board, "error-rate")
    assert printed["Rows that scikit-learn predicts otherwise"] != "0"


def test_an_opened_test_gives_its_own_script_wherever_the_sliders_are_now(run, download_and_run):
    view = "experiment=sealed&data=simulated"
    kept = run(
        "choosing_k", f"{view}&k=1&scaling=none", [{"name": "commit"}, {"name": "open"}]
    ).kept
    board, printed = download_and_run("choosing_k", f"{view}&k=9&p=1", kept)
    assert printed["Error rate"] == text(board, "sealed-error")


def test_the_script_repeats_all_the_splits_of_luck(download_and_run):
    board, printed = download_and_run("choosing_k", "experiment=luck&k=4&seed=3")
    mean, middle = (
        printed["Mean of all splits"],
        printed["Middle 95% of splits"].replace("–", " to "),
    )
    sentence = f"The mean is {mean}, and the middle 95% of splits give {middle}."
    assert text(board, "all-splits") == sentence


def test_regression_scripts_print_both_figures(download_and_run):
    for query in ("x=10&w=4", "experiment=table&patient=7&w=1"):
        board, printed = download_and_run("regression", query)
        assert printed["Prediction"] == text(board, "prediction")
        assert printed["Root mean square error"] == text(board, "error-rate")


def test_the_movie_script_prints_the_training_error(download_and_run):
    board, printed = download_and_run("movies", "k=4")
    assert printed["Training error"] == text(board, "error-rate") == "2/4 = 50.0%"
