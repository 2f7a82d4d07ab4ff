import zipfile
from dataclasses import replace
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_core import InputError
from knn_core.datasets.book_install import checked_files
from knn_core.datasets.digit_files import format_bitmap, load_digit_files, parse_bitmap
from knn_core.digits.drawing import from_strokes
from knn_core.digits.own_digits import MAX_OWN_DIGITS, as_digits, from_zip, to_zip
from knn_core.digits.views import VIEWS
from tests.digits.shapes import MOUSE, ONES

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
        assert len(from_zip(data[:place] + damage + data[place + len(damage) :], "a")) == 1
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
    teacher = replace(others, own=as_digits([(SEVEN, 4)]))
    assert teacher.read(SEVEN) == 4
    assert teacher.example(teacher.explain(SEVEN).votes[view].rows[0]).source == "own"
    assert others.read(SEVEN) == before != 4


def test_own_digits_come_back_from_their_zip_in_every_view():
    taught = [*((from_strokes(one), 1) for one in ONES), (SEVEN, 7)]
    own, again = as_digits(taught), as_digits(from_zip(to_zip(taught), "mine.zip"))
    assert again.labels.tolist() == [1, 1, 1, 7]
    for view in VIEWS:
        assert np.array_equal(again.seen[view], own.seen[view])


def test_a_zip_of_the_first_release_opens_whole():
    """Release a31ab7e wrote it, from these three of MOUSE."""
    opened = from_zip(Path(__file__).with_name("format_1.zip").read_bytes(), "mine.zip")
    assert [label for _, label in opened] == [1, 7, 7]
    for (drawing, _), drawn in zip(opened, (1, 2, 7), strict=True):
        assert np.array_equal(
            [drawing.raw, drawing.framed], [from_strokes(MOUSE[drawn]).framed] * 2
        )


def test_the_zip_unpacks_into_the_books_folders_with_each_drawing_once(tmp_path):
    taught = [(from_strokes(MOUSE[2]), 2), (SEVEN, 7)]
    for folder in "trainingDigits", "testDigits":
        zipfile.ZipFile(BytesIO(to_zip(taught))).extractall(tmp_path / folder)
    (tmp_path / "added.zip").write_bytes(checked_files(tmp_path)["digits.zip"])
    for source in tmp_path, tmp_path / "added.zip":
        train, labels, _, _ = load_digit_files(source)
        assert labels.tolist() == [2, 7]
        assert np.array_equal(train, [drawing.framed.ravel() for drawing, _ in taught])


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
        from_zip(zipped(files), "mine.zip")
    assert refusal.value.code == code
