import subprocess
import sys

import numpy as np
import pytest

from knn_core import InputError
from knn_core.datasets.book_install import checked_files, install
from knn_core.datasets.dating import SIMULATED_FILE, dating_sources, load_dating, read_dating
from knn_core.datasets.dating_simulation import simulate_dating
from knn_core.every_k import predict_classes
from knn_core.scaling import fit_scaler
from knn_core.scores import count_wrong
from knn_core.search import find_neighbors


def test_the_shipped_table_is_what_the_generator_makes():
    made = simulate_dating().to_csv(index=False, lineterminator="\n")
    assert SIMULATED_FILE.read_text() == made
    assert np.bincount(load_dating("simulated").target).tolist() == [342, 327, 331]


def test_the_book_is_not_offered_until_installed():
    assert dating_sources() == ("simulated",)
    with pytest.raises(InputError, match=" data add PATH"):
        load_dating("book")


@pytest.mark.parametrize(
    "name", ["book/datingTestSet.txt", "book/datingTestSet2.txt", "tables/dating_header.csv"]
)
def test_the_books_own_split_gives_the_books_errors(public_data, name):
    install(checked_files(public_data / name))
    assert dating_sources() == ("book", "simulated")
    people = load_dating("book")
    scale = fit_scaler(people.features[100:], "minmax")
    neighbors = find_neighbors(scale(people.features[100:]), scale(people.features[:100]), 5)
    wrong = count_wrong(predict_classes(neighbors, people.target[100:]), people.target[:100])
    assert wrong[[0, 2, 3, 4]].tolist() == [8, 5, 3, 5]


@pytest.mark.parametrize("row", ["1,2,0.5,maybe", "1,?,0.5,didntLike", "1,2,0.5,"])
def test_a_bad_person_is_named_by_row(tmp_path, row):
    (path := tmp_path / "dates.csv").write_text(SIMULATED_FILE.read_text() + row)
    with pytest.raises(InputError, match=r"dates\.csv, row 1002"):
        read_dating(path)


def test_loading_the_dating_data_does_not_import_scikit_learn():
    code = "import sys, knn_core.datasets.dating; print('sklearn' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "False"
