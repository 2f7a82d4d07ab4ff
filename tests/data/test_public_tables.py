import pytest

from knn_core.datasets import read_table
from knn_core.tables.problem import make_problem
from tests.data.look_alikes import as_table, error_rates

CANCER, TITANIC = "tables/breast-cancer-wisconsin.data", "tables/titanic.csv"
PUBLIC = {  # rows, target, left out, missing cells
    "tables/iris.data": (150, "#5", [], 0),
    "tables/Iris_kaggle.csv": (150, "Species", ["Id"], 0),
    "tables/penguins.csv": (344, "species", [], 19),
    "tables/winequality-red.csv": (1599, "quality", [], 0),
    CANCER: (699, "#11", ["#1"], 16),
    TITANIC: (891, "Survived", ["PassengerId", "Name", "Ticket", "Cabin"], 866),
    "tables/watermelon3_gbk.csv": (17, "好瓜", [], 0),
    "tables/my_films.xlsx": (12, "target", ["name"], 0),
    "tables/dating_header.csv": (1000, "Column4", [], 0),
    "tables/auto-mpg.data": (398, "#1", ["#9"], 6),
    "book/datingTestSet.txt": (1000, "#4", [], 0),
    "book/datingTestSet2.txt": (1000, "#4", [], 0),
}


@pytest.mark.parametrize("name", PUBLIC)
def test_published_files_need_no_settings(public_data, name):
    table = read_table(public_data / name)
    found = len(table.frame), table.target, list(table.left_out), table.frame.isna().sum().sum()
    assert found == PUBLIC[name]
    assert table.task == ("regression" if "mpg" in name else "classification")
    assert list(table.doubts) == (["target"] if "mpg" in name else [])
    assert len(make_problem(table)) == (1359 if "wine" in name else len(table.frame))


def test_copies_do_not_make_one_neighbour_look_best_on_red_wine(public_data):
    problem = make_problem(read_table(public_data / "tables/winequality-red.csv"))
    wrong = sum(error_rates(problem, seed, 20) for seed in range(5))
    assert wrong[19] < wrong[0]


@pytest.mark.parametrize("name", ["tables/iris.data", CANCER, TITANIC])
def test_chance_repeats_stay_without_names_and_go_once_the_table_is_oversampled(public_data, name):
    table = read_table(public_data / name)
    frame = table.frame[[*table.features, table.target]]
    assert len(make_problem(as_table(frame))) == len(frame)
    more = frame.sample(3 * len(frame), replace=True, random_state=0)
    assert len(make_problem(as_table(more))) == len(more.drop_duplicates())


@pytest.mark.parametrize("name", PUBLIC)
@pytest.mark.parametrize(
    ("separator", "decimal", "encoding"),
    [(";", ",", "gbk"), ("\t", ".", "utf_16"), (" ", ".", "utf_8")],
)
def test_published_files_saved_another_way(public_data, name, separator, decimal, encoding):
    table = read_table(public_data / name)
    text = table.frame.to_csv(
        sep=separator, decimal=decimal, header=bool(table.reading.header), index=False, na_rep="?"
    )
    again = read_table(text.encode(encoding))
    assert again.frame.equals(table.frame)
    assert (again.target, again.features) == (table.target, table.features)
