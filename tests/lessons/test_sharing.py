import pytest

from knn_lab import lesson
from knn_lab.board import sharing
from knn_lab.board.wire import encoded
from tests.lessons.browserless import Tab


@pytest.fixture
def runs(monkeypatch):
    """In a crowd, the links with which the movie lesson runs."""
    links, movies = [], lesson.named("movies")

    def counted(board):
        links.append(dict(board.link.values))
        movies(board)

    monkeypatch.setitem(lesson.shown, "movies", counted)
    monkeypatch.setattr(sharing, "is_crowded", lambda: True)
    monkeypatch.setattr(sharing, "recent", {})
    return links


def test_a_crowd_in_one_state_shares_one_run_and_gets_what_one_student_would(runs, monkeypatch):
    first, second = (Tab().open("learn", "step=take") for _ in range(2))
    assert len(runs) == 1
    monkeypatch.setattr(sharing, "is_crowded", lambda: False)
    alone = Tab().open("learn", "step=take")
    assert first.state == second.state == alone.state
    assert (second.ks, second.k, second.facts) == (alone.ks, alone.k, alone.facts)
    for region in sharing.REGIONS:
        assert getattr(second, region) == [encoded(getattr(alone, region))]


def test_another_setting_or_language_has_its_own_run(runs):
    Tab().open("learn", "step=take")
    assert Tab().open("learn", "step=take&k=4").k == 4
    Tab("zh").open("learn", "step=take")
    assert len(runs) == 3
