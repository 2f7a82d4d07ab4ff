"""A view for one k, as a moving control gets it, shows just what the whole view shows at that k."""

import numpy as np
import pytest

from knn_lab.board.still import still
from knn_lab.board.view import regions
from knn_lab.course.outline import outline
from tests.lessons.browserless import Tab

LIMITS = "shapes rows labels units imbalance noise distances cost"
LINKS = [
    ("movies", ""),
    ("movies", "data=generated&tab=code"),
    ("movies", "tab=parameters"),
    *(("dating", f"mistake=own&tab={tab}") for tab in ("why", "mistakes", "flips")),
    ("digits", "example=3&neighbor=2"),
    ("digits", "example=3&tab=mistakes"),
    ("regression", "experiment=curve"),
    ("regression", "experiment=table"),
    ("search", "experiment=tree"),
    *(("limits", f"experiment={name}") for name in LIMITS.split()),
    ("limits", "experiment=imbalance&keep=5&tab=vote"),
    *(("learn", f"step={step.name}") for step in outline()[0] if step.lesson and not step.question),
]


def shown(board):
    return still(regions(board), board.ks.index(board.k), board.k, spoilers=True)


def assert_alike(one, other, where=""):
    if isinstance(one, dict):
        assert one.keys() == other.keys(), where
        for key in one:
            assert_alike(one[key], other[key], f"{where}/{one.get('tag', key)}")
    elif isinstance(one, list):
        assert len(one) == len(other), where
        for pair in zip(one, other, strict=True):
            assert_alike(*pair, where)
    elif where.endswith("/cells"):  # within rounding of a boundary, a map's cell may differ
        assert np.mean(one != other) < 0.001, where
    else:
        assert np.array_equal(one, other), where


@pytest.mark.parametrize(("lesson", "query"), LINKS)
def test_one_k_shows_what_every_k_does(lesson, query):
    tab = Tab()
    tab.open(lesson, f"{query}&k=3&w=1&p=3")
    moving, at_rest = tab.set(w="1"), tab.do()
    assert not at_rest.lacks_some_k
    assert_alike(shown(moving), shown(at_rest))
    assert moving.facts == at_rest.facts


def test_a_move_of_k_gets_every_k_and_any_other_move_gets_one():
    tab = Tab()
    assert len(tab.open("dating").ks) == 50
    assert tab.set(p="3").ks == [5]
    assert len(tab.set(k="7").ks) == 50
