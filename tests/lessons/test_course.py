import doctest
import re

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier

from knn_lab.course.outline import outline
from tests.lessons.browserless import Tab
from tests.lessons.reading import everything, text, walk

STEPS = outline()[0]


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.name)
def test_every_step_has_its_words_and_its_picture(step, lang):
    tab = Tab(lang)
    boards = [tab.open("learn", f"step={step.name}")]
    if step.question:
        assert boards[0].hiding
        boards.append(tab.press("guess", about=step.question, option="lower"))
        assert text(boards[1], "outcome")
    for board in boards:
        assert (board.notices, board.link.refused) == ([], {})
        assert "{" not in text(board, "step-text")
        assert any(board.picture)
    assert lang in step.text and bool(step.question) != (lang in step.action)
    assert len(boards[-1].sliders) == len(step.controls)


def opened(name, query=""):
    """A tab on this step, with its question answered."""
    tab = Tab()
    board = tab.open("learn", f"step={name}&{query}")
    if board.hiding:
        [step] = [step for step in STEPS if step.name == name]
        board = tab.press("guess", about=step.question, option="lower")
    return tab, board


def words(board):
    return " ".join(node for node in everything(board) if isinstance(node, str))


def ends_and_options(board):
    for control in board.sliders:
        if "props" in control:
            values = control["props"]["stops"][0], control["props"]["stops"][-1]
        else:
            nodes = [node for node in walk(board, control) if isinstance(node, dict)]
            values = [node["attributes"]["value"] for node in nodes if node["tag"] == "option"]
        assert values
        yield from ({control["key"]: value} for value in values)


@pytest.mark.parametrize("name", [step.name for step in STEPS if step.controls])
def test_a_step_holds_wherever_its_controls_are(name):
    tab, first = opened(name)
    for setting in ends_and_options(first):
        board = tab.set(**setting)
        assert board.notices == [] and any(board.picture) and board.sliders, setting
        assert "role': 'alert" not in str(board.top), setting


@pytest.mark.parametrize("name", [step.name for step in STEPS if step.picture == "pad"])
def test_clear_leaves_the_pad_blank(name):
    board = opened(name)[0].set(example=None)
    assert board.picture[0]["props"]["ink"] is None
    assert "…" not in text(board, "step-text")


@pytest.mark.parametrize(
    ("term", "introduced_in"),
    [
        (r"\bk\b", "k-nearest"),
        ("tie", "k-nearest"),
        ("k-th", "take"),
        ("model", "k-nearest"),
        (r"\btest\b", "test-set"),
        ("noise", "memorise"),
        ("cross-validation", "folds"),
    ],
)
def test_a_term_is_first_met_in_the_text_that_explains_it(term, introduced_in):
    def uses(said):
        return re.search(rf"\b{term}", said, re.IGNORECASE)

    first = next(step for step in STEPS if uses(words(Tab().open("learn", f"step={step.name}"))))
    assert first.name == introduced_in and uses(first.text["en"])


@pytest.mark.parametrize("query", ["k=1", "k=3", "k=4&x=3&y=95", "k=2&x=1&y=101&w=1&p=1"])
def test_the_methods_step_is_a_true_python_session(query):
    _, board = opened("methods", query)
    films = [[1, 101], [5, 89], [108, 5], [115, 8]]
    model = KNeighborsClassifier(board.k, weights="distance" if board.w else "uniform", p=board.p)
    names = {"model": model, "films": films, "genres": ["romance"] * 2 + ["action"] * 2}
    session = doctest.DocTestParser().get_doctest(text(board, "methods"), names, "step", "", 0)
    with np.printoptions(precision=2):
        assert tuple(
            doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(session)
        ) == (0, 6)


def test_each_step_keeps_its_edits_and_the_browser_its_place():
    tab, _ = opened("take", "embed=true")
    tab.set(k="4")
    following = tab.press("step", by=1)
    assert (following.k, following.link.values["embed"]) == (3, "true")
    assert tab.press("step", by=-1).k == 4
    assert Tab(kept=tab.state["kept"]).open("learn").link.values["step"] == "take"
