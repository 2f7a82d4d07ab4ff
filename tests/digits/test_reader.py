import json
import shutil
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_core import InputError
from knn_core.digits import DigitReader
from knn_core.digits.drawing import from_bitmap, from_strokes
from knn_core.digits.views import VIEWS
from knn_core.neighbors import plain_search
from tests.digits.shapes import MOUSE, moved


@pytest.mark.parametrize("place", [(1, 0, 0), (0.15, 0.02, 0.8), (0.4, 0.6, 0)])
def test_reads_every_digit_at_any_size_and_place(reader, place):
    assert [reader.read_strokes(moved(MOUSE[digit], *place)) for digit in MOUSE] == list(MOUSE)


@pytest.mark.parametrize(
    ("strokes", "digit"),
    [
        ([[(0.25, 0.5), (0.58, 0.1), (0.55, 0.9)]], 1),
        ([[(0.35, 0.28), (0.52, 0.1), (0.52, 0.9)], [(0.3, 0.9), (0.74, 0.9)]], 1),
        ([[(0.6, 0.9), (0.6, 0.1), (0.2, 0.64), (0.82, 0.64)]], 4),
        ([*MOUSE[7], [(0.36, 0.52), (0.8, 0.5)]], 7),
        ([[(0.27, 0.42), (0.28, 0.12), (0.72, 0.12), (0.62, 0.9)]], 7),
    ],
)
def test_reads_other_countries_habits(reader, strokes, digit):
    assert reader.read_strokes(strokes) == digit


@pytest.mark.parametrize("slant", [0, 0.15, 0.3])
def test_a_bar_is_a_one_however_thick_the_pen(reader, slant):
    down, across = np.indices((32, 32)) - 15.5
    bars = [from_bitmap(np.abs(across + slant * down) < half) for half in (1, 2, 3, 4)]
    assert [reader.read(bar) for bar in bars] == [1] * 4


def test_stray_dots_change_nothing():
    strokes = moved(MOUSE[3], 0.4, 0.1, 0.1)
    dotted = [*strokes, [(0.9, 0.9)], [(0.8, 0.1), (0.82, 0.11)]]
    assert (from_strokes(dotted).framed == from_strokes(strokes).framed).all()


@pytest.mark.parametrize("blank", [[], [[]]])
def test_a_blank_pad_gets_no_answer(reader, blank):
    assert reader.read_strokes(blank) is None


def test_reads_real_writers(reader, public_data):
    lines = (public_data / "strokes" / "pendigits_train.jsonl").read_text().splitlines()
    digits = [json.loads(line) for line in lines[::15]]
    assert np.mean([reader.read_strokes(one["strokes"]) == one["label"] for one in digits]) > 0.98


@pytest.mark.parametrize("p", [1, 2, 3.5, np.inf])
@pytest.mark.parametrize("view", VIEWS)
def test_the_answer_is_the_vote_of_the_textbook_neighbours(reader, view, p):
    reader, drawing = replace(reader, k=7, p=p, view=view), from_strokes(MOUSE[9])
    reading, train = reader.explain(drawing), reader.data.features(view)
    query = reading.seen[view].reshape(1, -1).astype(float)
    plain = plain_search(train.reshape(len(train), -1).astype(float), query, 50, p)
    assert reading.votes[view].distances == pytest.approx(plain.distances[0])
    assert reading.votes[view].rows[:7].tolist() == plain.rows[0, :7].tolist()
    assert reader.read(drawing) == np.bincount(reader.data.train.labels[plain.rows[0, :7]]).argmax()


def test_a_scribble_is_far_and_a_digit_is_not(reader):
    zigzag = [[(0.1, 0.2), (0.3, 0.8), (0.5, 0.2), (0.7, 0.8), (0.9, 0.2)]]
    for p in 1, 2:
        assert replace(reader, p=p).explain(from_strokes(zigzag)).far
        assert not any(replace(reader, p=p).explain(from_strokes(s)).far for s in MOUSE.values())


def test_generated_digits_are_marked_and_never_tested(reader):
    data = reader.data
    assert [reader.example(row).source for row in (1199, 1200)] == ["real", "generated"]
    generated = {bitmap.tobytes() for bitmap in data.train.bitmaps[data.first_generated :]}
    assert not generated & {bitmap.tobytes() for bitmap in data.test.bitmaps}


def test_uses_the_books_digits_once_they_are_installed(public_data, data_folder):
    assert DigitReader().data.name == "builtin"
    data_folder.mkdir()
    shutil.copy(public_data / "book" / "digits.zip", data_folder)
    assert DigitReader().data.name == "book"


@pytest.mark.parametrize(
    "setting", [{"k": 0}, {"k": 51}, {"k": 2.5}, {"p": 0.5}, {"w": np.nan}, {"view": "edges"}]
)
def test_refuses_impossible_settings(reader, setting):
    with pytest.raises(InputError):
        replace(reader, **setting)


def test_refuses_an_endless_drawing(reader):
    with pytest.raises(InputError, match="10,000 points"):
        reader.read_strokes([[(0.5, 0.5)] * 10_001])


POINTS = st.tuples(st.floats(-1, 2), st.floats(-1, 2))
ANYTHING = st.recursive(st.none() | st.floats() | st.integers() | st.text(max_size=2), st.lists)


@given(st.lists(st.lists(POINTS, min_size=1, max_size=6), min_size=1, max_size=4))
def test_any_ink_gets_a_digit(reader, strokes):
    assert reader.read_strokes(strokes) in range(10)


@given(ANYTHING)
def test_anything_else_is_read_or_refused(reader, strokes):
    try:
        assert reader.read_strokes(strokes) in (None, *range(10))
    except InputError as error:
        assert error.code == "strokes_not_points"
