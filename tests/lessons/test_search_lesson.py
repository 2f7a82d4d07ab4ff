import numpy as np
import pytest

from knn_core.experiments.race import Race
from knn_lab.lessons.search.races import where_trees_win
from tests.lessons.reading import text


@pytest.mark.parametrize(
    "query",
    ["k=3", "tree=ball_tree&leaf_size=1&p=1.5&w=1&k=50&x=1&y=0", "leaf_size=300&p=inf&seed=4"],
)
def test_the_trees_script_prints_the_count_on_screen(download_and_run, query):
    board, printed = download_and_run("search", query)
    assert f"{printed['Distances computed']} distances" == text(board, "headline")
    assert printed["Prediction"] == text(board, "prediction")


@pytest.mark.parametrize(
    "query",
    ["experiment=rows&dimensions=1&k=1&leaf_size=1", "experiment=leaf_size&rows=500&p=inf&seed=3"],
)
def test_the_races_script_prints_the_counts_on_screen(download_and_run, query):
    board, printed = download_and_run("search", query)
    counts = [
        printed[f"Distances computed by {way}"] for way in ("brute force", "KDTree", "BallTree")
    ]
    assert text(board, "scores-computed") == "Distances a query" + "".join(counts)
    assert printed["Same distances"] == "True"
    assert "same distances" in text(board, "agreement")


def test_the_page_tells_what_the_search_opened(run):
    board = run("search", "tree=ball_tree&x=0.52&y=0.72")
    assert text(board, "headline") == "264 distances"
    assert "Balls opened at this level: 17 of 32" in text(board, "conclusion")


def test_a_level_that_the_tree_lacks_shows_its_leaves(run):
    board = run("search", "leaf_size=100&level=7")
    assert board.link.refused == {}
    assert "at this level: 1 of 2." in text(board, "conclusion")


@pytest.mark.parametrize(("dimensions", "method"), [(12, "kd_tree"), (16, "brute")])
def test_the_reference_says_what_auto_picks(run, dimensions, method):
    board = run("search", f"experiment=dimensions&rows=200&dimensions={dimensions}&leaf_size=3")
    assert board.parameters == {"algorithm": f"'auto' → '{method}'", "leaf_size": "3"}


@pytest.mark.parametrize(
    ("wins", "words"),
    [
        ("1111111", "all along"),
        ("0000000", "No tree wins"),
        ("0001111", "only at 1,000–10,000 rows"),
        ("1001100", "only at 100, 1,000–2,000 rows"),
    ],
)
def test_where_trees_win_is_read_from_the_times(wins, words):
    times = (np.array([2, 3, 1 if won == "1" else 4]) for won in wins)
    races = [Race(np.ones(3), seconds, np.ones(3), 0, "brute") for seconds in times]
    assert words in where_trees_win("rows", races)


@pytest.mark.parametrize("task", ["large-leaves", "many-dimensions"])
def test_the_counting_tasks_answers(run, task):
    board = run("search", f"task={task}", [{"name": "guess", "about": task, "option": "higher"}])
    assert "✓" in text(board, "task")
