import zipfile
from dataclasses import replace
from io import BytesIO

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_core import InputError
from knn_core.datasets.digit_files import format_bitmap, load_digit_files, parse_bitmap
from knn_core.digits.drawing import from_strokes
from knn_core.digits.own_digits import MAX_OWN_DIGITS, add_drawing, add_zip, to_zip
from knn_core.digits.views import VIEWS
from tests.digits.shapes import MOUSE

SEVEN = from_strokes(MOUSE[7])
TEXT = format_bitmap(SEVEN.raw)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    data = BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["ascii", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", " \n\n"])
def test_a_digit_file_as_people_save_it(encoding, ending):
    assert (parse_bitmap(TEXT.replace("\n", ending).encode(encoding), "a") == SEVEN.raw).all()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has 0 rows"),
        (TEXT[33:], "has 31 rows"),
        (TEXT[:40] + TEXT[41:], "row 2: found 31 pixels"),
        (TEXT[:70] + "2" + TEXT[71:], "row 3: found '2'"),
        (TEXT * 20, "too large"),
    ],
)
def test_a_wrong_shape_is_named(text, message):
    with pytest.raises(InputError, match=f"7_0.txt.*{message}"):
        parse_bitmap(text.encode(), "7_0.txt")


@given(st.integers(0, len(TEXT)), st.integers(0, 40), st.binary(max_size=8))
def test_a_damaged_digit_file_loads_or_is_refused(place, lost, damage):
    data = TEXT.encode()
    try:
        assert parse_bitmap(data[:place] + damage + data[place + lost :], "a").shape == (32, 32)
    except InputError as error:
        assert error.code.startswith("digit_")


@given(
    st.sampled_from([zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA]),
    st.integers(0, 300),
    st.binary(min_size=1, max_size=4),
)
def test_a_damaged_zip_loads_or_is_refused(method, place, damage):
    data = zipped({"7_0.txt": TEXT}, method)
    try:
        assert len(add_zip(None, data[:place] + damage + data[place + len(damage) :], "a")) == 1
    except InputError as error:
        assert error.code.startswith("digit")


def test_a_zip_from_windows_or_macos_loads_like_its_folder(tmp_path):
    files = {"数字\\trainingDigits\\7_0.txt": TEXT, "数字/testDigits/1_0.txt": TEXT}
    junk = {"__MACOSX/testDigits/._1_0.txt": "\0", "readme.txt": "hello"}
    (tmp_path / "a.zip").write_bytes(zipped(files | junk))
    for name in files:
        path = tmp_path / "folder" / name.replace("\\", "/")
        path.parent.mkdir(parents=True)
        path.write_text(TEXT)
    for source in "a.zip", "folder":
        train, train_labels, _, test_labels = load_digit_files(tmp_path / source)
        assert (train == SEVEN.raw.ravel()).all()
        assert (train_labels.tolist(), test_labels.tolist()) == ([7], [1])


def test_a_missing_folder_is_named(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"trainingDigits/7_0.txt": TEXT}))
    with pytest.raises(InputError, match="testDigits"):
        load_digit_files(tmp_path / "a.zip")


@pytest.mark.parametrize("p", [2, 3])
@pytest.mark.parametrize("view", VIEWS)
def test_a_taught_digit_counts_for_its_teacher_alone(reader, view, p):
    others = replace(reader, k=1, p=p, view=view)
    before = others.read(SEVEN)
    teacher = replace(others, own=add_drawing(None, SEVEN, 4))
    assert teacher.read(SEVEN) == 4
    assert teacher.example(teacher.explain(SEVEN).votes[view].rows[0]).source == "own"
    assert others.read(SEVEN) == before != 4


def test_teaching_a_drawing_again_corrects_its_label():
    assert add_drawing(add_drawing(None, SEVEN, 1), SEVEN, 7).labels.tolist() == [7]


def test_own_digits_come_back_from_their_zip():
    own = None
    for drawn, label in (1, 1), (2, 7), (7, 7):
        own = add_drawing(own, from_strokes(MOUSE[drawn]), label)
    data = to_zip(own)
    assert zipfile.ZipFile(BytesIO(data)).namelist() == ["1_0.txt", "7_0.txt", "7_1.txt"]
    again = add_zip(None, data, "mine.zip")
    assert again.labels.tolist() == [1, 7, 7]
    assert np.array_equal(again.seen["directions"], own.seen["directions"])
    assert len(add_zip(own, data, "mine.zip")) == 3


@pytest.mark.parametrize(
    ("files", "code"),
    [
        ({"notes.txt": "hello"}, "digits_none_in_zip"),
        ({"7_0.txt": "0" * 10**7}, "digit_file_too_large"),
        ({"7_0.txt": TEXT.replace("1", "0")}, "picture_blank"),
        ({f"7_{i}.txt": TEXT for i in range(MAX_OWN_DIGITS + 1)}, "digits_too_many"),
    ],
)
def test_a_zip_of_own_digits_is_refused_with_its_cause(files, code):
    with pytest.raises(InputError) as refusal:
        add_zip(None, zipped(files), "mine.zip")
    assert refusal.value.code == code
