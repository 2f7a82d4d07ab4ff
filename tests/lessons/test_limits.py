import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.lessons.reading import text

EXPERIMENTS = ["shapes", "rows", "labels", "units", "imbalance", "noise", "distances", "cost"]
EXTREMES = {
    "k": ["1", "50", "900"],
    "w": ["0", "4"],
    "p": ["1", "inf"],
    "seed": ["999999999999999", "-1"],
    "x": ["0", "1", "nan"],
    "shape": ["moons", "blobs"],
    "classes": ["2", "10", "11"],
    "noise": ["0", "1"],
    "rows": ["50", "1000"],
    "wrong": ["0", "50"],
    "outliers": ["300"],
    "unit": ["1000000", "0"],
    "keep": ["1", "inf"],
    "remedy": ["copy", "thin"],
    "columns": ["0", "100"],
    "stored": ["1000"],
    "tab": ["mistakes", "parameters"],
}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    link=st.fixed_dictionaries(
        {"experiment": st.sampled_from(EXPERIMENTS)},
        optional={key: st.sampled_from(values) for key, values in EXTREMES.items()},
    ),
    lang=st.sampled_from(["en", "zh"]),
)
def test_any_settings_give_a_picture_and_a_conclusion(run, link, lang):
    board = run("limits", link, lang=lang)
    assert board.picture
    assert re.search(r"\d", text(board, "conclusion"))
    assert "nan" not in text(board, "headline")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("experiment=shapes", "falls from"),
        ("experiment=shapes&shape=blobs&classes=3&noise=1&k=1", "rises from"),
        ("experiment=rows", "falls from"),
        ("experiment=labels&wrong=20&k=1", "rises from"),
        ("experiment=labels&wrong=0&outliers=300&k=1", "rises from"),
        ("experiment=labels&wrong=0", "stays at"),
        ("experiment=units", "rises from"),
        ("experiment=units&unit=1000000&scaling=minmax", "stays at"),
        ("experiment=noise&columns=50", "rises from"),
    ],
)
def test_the_conclusion_follows_the_error_on_screen(run, query, words):
    board = run("limits", query)
    rate = text(board, "error-rate").split(" = ")[1]
    assert words in text(board, "conclusion")
    assert text(board, "conclusion").endswith(f" {rate}.")


@pytest.mark.parametrize("remedy", ["copy", "thin"])
def test_a_remedy_brings_the_rare_class_back(run, remedy):
    lost, found = (
        run("limits", f"experiment=imbalance&k=15&remedy={each}").facts["recall"].value
        for each in ("none", remedy)
    )
    assert lost < 0.2 < 0.6 < found


@pytest.mark.parametrize(
    ("task", "right"),
    [("noise-columns", "higher"), ("rare-class", "lower"), ("wrong-labels", "lower")],
)
def test_the_tasks_answers(run, task, right):
    board = run("limits", f"task={task}", [{"name": "guess", "about": task, "option": right}])
    assert "✓" in text(board, "task")


@pytest.mark.parametrize("settings", ["k=4", "k=9&w=2.5&p=1.3&seed=5&remedy=copy&outliers=50"])
@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_the_script_prints_the_numbers_on_screen(download_and_run, experiment, settings):
    board, printed = download_and_run("limits", f"experiment={experiment}&stored=2500&{settings}")
    assert printed["Error rate"] == text(board, "error-rate")
    assert printed["Rows that scikit-learn predicts otherwise"] == "0"
    if experiment == "imbalance":
        recalls = [figure for label, figure in printed.items() if label.startswith("Recall")]
        assert recalls == [text(board, f"recall-{label}") for label in range(3)]
    if experiment == "distances":
        assert printed["Neighbour k over the farthest"] == text(board, "headline").split()[-1]


@pytest.mark.parametrize("remedy", ["copy", "thin"])
def test_a_remedy_is_compared_with_no_remedy(run, remedy):
    boards = [run("limits", f"experiment=imbalance&k=25&remedy={r}") for r in ("none", remedy)]
    rates = [f"{board.facts['recall'].value:.1%}" for board in boards]
    assert text(boards[1], "headline") == " → ".join(rates)


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("experiment=cost&stored=1000", "One prediction measures"),
        ("experiment=imbalance&keep=inf", "With all 232 rows"),
        ("experiment=rows&rows=50", "With only the first 50"),
        ("experiment=labels&wrong=0", "With no wrong labels"),
        ("experiment=labels&wrong=0&outliers=10", "With 10 outliers"),
        ("experiment=noise&columns=0", "With only the 3 real"),
        ("experiment=distances&columns=0", "In 3 dimensions"),
    ],
)
def test_a_sentence_holds_at_the_end_of_its_slider(run, query, start):
    assert text(run("limits", query), "conclusion").startswith(start)


@pytest.mark.parametrize(
    ("lesson", "query", "test_id"),
    [
        ("dating", "", "tally"),
        ("dating", "tab=mistakes", "confusion"),
        ("limits", "experiment=imbalance", "select-rare"),
        ("limits", "experiment=units&tab=mistakes", "confusion"),
    ],
)
def test_helens_classes_read_from_least_to_most(run, lesson, query, test_id):
    listed = re.findall("not like|a little|a lot", text(run(lesson, query), test_id))
    assert listed[:3] == ["not like", "a little", "a lot"]
