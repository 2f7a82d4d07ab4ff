import shutil

import pytest

from knn_core.datasets.dating import SIMULATED_FILE, dating_sources


@pytest.mark.parametrize("fault", ["is damaged", "cannot be read"])
@pytest.mark.parametrize(
    ("lesson", "query", "name"),
    [
        ("dating", "", "datingTestSet.txt"),
        ("limits", "experiment=units&data=book", "datingTestSet.txt"),
        ("choosing_k", "data=dating", "datingTestSet.txt"),
        ("choosing_k", "data=book_digits", "digits.zip"),
        ("digits", "", "digits.zip"),
    ],
)
def test_a_bad_file_is_named_and_the_lesson_goes_on(run, data_folder, lesson, query, name, fault):
    data_folder.mkdir()
    path = data_folder / name
    path.write_bytes(b"PK\x03\x04 cut short") if fault == "is damaged" else path.mkdir()
    board = run(lesson, query)
    assert board.notices[0].startswith(f"{path} {fault}")
    assert board.notices[0].endswith("data fetch")
    assert board.picture


def test_a_replaced_file_is_used_at_once(data_folder):
    data_folder.mkdir()
    (data_folder / "datingTestSet.txt").touch()
    assert dating_sources() == ("simulated",)
    shutil.copy(SIMULATED_FILE, data_folder / "datingTestSet.txt")
    assert dating_sources() == ("book", "simulated")
