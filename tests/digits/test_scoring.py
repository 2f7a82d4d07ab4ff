import numpy as np
import pytest
from scipy import ndimage
from sklearn.datasets import load_digits

from knn_core.datasets.builtin_digits import restore_bitmaps
from knn_core.digits import DigitReader
from knn_core.digits.disturb import Disturbance
from knn_core.digits.drawing import from_bitmap, from_strokes
from knn_core.digits.scoring import Exam
from knn_core.digits.views import VIEWS
from knn_core.neighbors import plain_search
from tests.digits.shapes import MOUSE, moved


def wrong(data, view, *change, k=3, p=2):
    predicted = Exam(data, view, Disturbance(*change)).predict(0, p)
    return (predicted[:, k - 1] != data.test.labels).sum()


def test_the_books_figures(book):
    assert len(book.test) == 946
    assert [wrong(book, "raw", k=k) for k in (1, 3, 5)] == [13, 12, 19]
    assert [round(wrong(book, "raw", "shift", n) / 9.46) for n in (2, 4)] == [9, 37]


def test_each_view_beats_the_last(reader):
    raw, cleaned, directions = (wrong(reader.data, view) for view in VIEWS)
    assert raw > cleaned > directions


@pytest.mark.parametrize("change", [("shift", 4), ("rotate", 20), ("thin", 2)])
def test_stroke_directions_survive_what_breaks_raw_pixels(reader, change):
    assert wrong(reader.data, "raw", *change) > 5 * wrong(reader.data, "directions", *change)


def test_only_stroke_directions_are_reordered_by_a_finite_p(reader):
    exams = [Exam(reader.data, view, Disturbance()) for view in VIEWS]
    same = [(exam.neighbors(1).rows == exam.neighbors(3).rows).all() for exam in exams]
    assert same == [True, True, False]


@pytest.mark.parametrize("change", [(), ("speckle", 10)])
@pytest.mark.parametrize("view", VIEWS)
def test_a_test_digit_on_the_pad_gets_the_answer_that_was_scored(reader, view, change):
    data, disturbance, p = reader.data, Disturbance(*change), 2 if change else 1.5
    scored = Exam(data, view, disturbance).predict(1, p)[::20, 4]
    pad = DigitReader(5, 1, p, view, data=data)
    drawings = (disturbance.of(from_bitmap(bitmap)) for bitmap in data.test.bitmaps[::20])
    assert [pad.read(drawing) for drawing in drawings] == scored.tolist()


def test_thinning_never_cuts_a_stroke(reader):
    bitmaps = reader.data.test.bitmaps[:100]
    thinned = Disturbance("thin", 3).apply(bitmaps)
    assert thinned.sum() < bitmaps.sum() / 3
    for before, after in zip(bitmaps, thinned, strict=True):
        assert ndimage.label(after, np.ones((3, 3)))[1] == ndimage.label(before, np.ones((3, 3)))[1]


@pytest.mark.parametrize("change", [("shift", 6), ("rotate", 10), ("thin", 1), ("speckle", 5)])
def test_a_small_drawing_keeps_its_shape_when_disturbed(reader, change):
    small = [from_strokes(moved(MOUSE[digit], 0.2, 0.3, 0.4)) for digit in range(10)]
    assert [reader.read(Disturbance(*change).of(one)) for one in small] == [*range(10)]


def test_the_close_up_loses_only_the_ink_that_leaves_the_pad():
    zero = from_strokes(moved(MOUSE[0], 0.3, 0.7, 0.3))
    assert (Disturbance("shift", 1).of(zero).framed == zero.framed).all()
    cut = Disturbance("shift", 5).of(zero).framed
    assert (cut[:, :12] == zero.framed[:, :12]).all()
    assert not cut[:, 20:].any()


def test_a_stroke_added_to_a_small_digit_keeps_its_shape(reader):
    bend, stem = moved(MOUSE[4], 0.25, 0.3, 0.3)
    assert reader.read(from_strokes([stem], over=from_strokes([bend]))) == 4


def test_it_is_the_holes_of_speckle_that_hurt_stroke_directions(reader):
    data, speckle = reader.data, ("speckle", 10)
    added = {view: wrong(data, view, *speckle) - wrong(data, view) for view in VIEWS}
    assert added["directions"] > added["raw"] + 5
    clean = data.test.bitmaps
    speckled = Disturbance(*speckle).apply(clean)
    holes, specks = (
        ([reader.read(from_bitmap(one)) for one in bitmaps] != data.test.labels).sum()
        for bitmaps in (speckled & clean, speckled | clean)
    )
    assert holes > 2 * specks


def test_ink_shifted_off_the_pad_leaves_it_blank():
    bitmap = np.zeros((32, 32), dtype=bool)
    bitmap[:, -2:] = True
    assert Disturbance("shift", 2).of(from_bitmap(bitmap)) is None


def test_the_built_in_digits_restore_97_percent_of_the_true_pixels(public_data):
    lines = (public_data / "book" / "optdigits-orig.windep").read_text().splitlines()[21:]
    true = np.array([list(line) for line in lines if len(line) == 32]).reshape(-1, 32, 32) == "1"
    assert (restore_bitmaps(load_digits().images) == true).mean() > 0.965


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, 4, 7, 9, np.inf])
def test_a_broken_test_set_has_the_textbook_neighbours(reader, p):
    exam = Exam(reader.data, "directions", Disturbance("rotate", 40))
    train = reader.data.features("directions").reshape(-1, 224)
    plain = plain_search(train, exam.test.seen["directions"][::150].reshape(-1, 224), 51, p)
    distances, rows = exam.neighbors(p)
    assert distances[::150] == pytest.approx(plain.distances, rel=1e-12)
    assert p == 1.5 or (rows[::150] == plain.rows).all()  # there, rounding orders equal distances
