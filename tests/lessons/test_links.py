"""Any link gives a lesson: a setting is either used, or refused by name."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from knn_core.datasets.films import GENRES, Film
from knn_lab.board.link import Link
from knn_lab.board.view import refusals
from knn_lab.lessons.movies.link_format import read_films, write_films
from knn_lab.ui.sliders import P_STOPS, k_stops

KEYS = "k w p seed data films points x y tab tie task scaling split test across up miles mistake"
ODD = ["", "0", "1", "-1", "2.5", "nan", "inf", "1e308", "1e-320", "９", " 3", "1_0", "9" * 5000]
SHAPED = ["1-1-a", "1-1-a_1-1-r", "1-1", "0-0_0-0", "nan-1-a", "1--a", "miles", "code", "first"]
LINKS = st.dictionaries(
    st.sampled_from(KEYS.split()), st.sampled_from(ODD + SHAPED) | st.text(max_size=8), max_size=5
)


@pytest.mark.parametrize("lesson", ["movies", "dating", "regression", "choosing_k"])
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(link=LINKS)
def test_any_link_gives_a_picture(run, lesson, link):
    board = run(lesson, link)
    assert board.picture
    assert board.k in board.ks
    assert set(board.link.refused) <= set(link)


SCENES = st.integers(0, 99_900).map(lambda hundredths: hundredths / 100)


@given(st.lists(st.builds(Film, SCENES, SCENES, st.sampled_from(GENRES)), min_size=1, max_size=9))
def test_films_survive_the_link(films):
    assert read_films(write_films(tuple(films))) == tuple(films)


@pytest.mark.parametrize(("text", "p"), [("1.54", 1.5), ("inf", float("inf")), ("9.7", 10)])
def test_a_slider_takes_its_nearest_stop(text, p):
    assert Link({"p": text}).stop("p", P_STOPS, 2) == p


@pytest.mark.parametrize(
    ("lesson", "query", "key", "used"),
    [
        ("movies", "p=1e308", "p", "inf"),
        ("movies", "p=1e17", "p", "inf"),
        ("movies", "p=12", "p", "10"),
        ("movies", "w=0.26", "w", "0.3"),
        ("limits", "experiment=imbalance&keep=1e308", "keep", "inf"),
    ],
)
def test_a_value_between_stops_is_moved_with_a_notice(run, lesson, query, key, used):
    board = run(lesson, query)
    assert board.link.values[key] == used
    [notice] = board.notices
    assert notice.endswith(f": {used}.".replace("inf", "∞"))


@pytest.mark.parametrize("text", ["nan", "inf", "-inf", "1e308", "-1e-9"])
def test_a_number_out_of_range_is_refused(text):
    link = Link({"w": text, "x": text})
    assert (link.stop("w", [0, 1, 4], 1), link.number("x", 5, 0, 10)) == (1, 5)
    assert set(link.refused) == {"w", "x"}


def test_minus_zero_is_zero():
    assert str(Link({"x": "-0"}).number("x", 5, 0, 10)) == "0.0"


@pytest.mark.parametrize("rows", [1, 4, 50, 51, 53, 720, 1616])
def test_k_stops_rise_to_the_row_count(rows):
    ks = k_stops(rows)
    assert ks == sorted(set(ks))
    assert (ks[0], ks[-1]) == (1, rows)


@pytest.mark.parametrize(
    ("lesson", "query", "allowed"),
    [
        ("movies", "k=0", "a whole number from 1 to 4"),
        ("movies", "p=0.5", "a number from 1 to ∞"),
        ("movies", "x=1000", "a number from 0 to 999"),
        ("movies", "films=1-1", "1 to 150 films"),
        ("movies", "task=x", "one of: genre, tie, distance"),
        ("dating", "scaling=x", "one of: none, minmax, zscore"),
    ],
)
def test_a_refusal_says_what_is_allowed(run, lesson, query, allowed):
    [notice] = refusals(run(lesson, query))
    assert query in notice and allowed in notice
