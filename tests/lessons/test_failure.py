"""Whatever goes wrong, the student gets an answer and can get going again."""

import pytest

from knn_lab.board.request import Action, Request
from knn_lab.board.respond import respond
from knn_lab.board.visitor import Visitor
from tests.lessons.browserless import Tab
from tests.lessons.reading import text

STATE = {"link": {"k": "7"}, "own": {}, "carried": {}, "kept": {}}
JUNK = [7, "junk", [[1, 2]], {"id": []}, [["a", {"link": {"k": 1}}]]]


@pytest.mark.parametrize("broken", [lambda board: 1 / 0, lambda board: board.picture(10**30)])
def test_a_fault_of_ours_is_logged_and_still_answered(broken, caplog):
    reply = respond(broken, Request("movies", STATE), Visitor())
    assert "The movies lesson failed" in caplog.text
    assert reply.board.notices[0].startswith("Something went wrong")
    assert reply.rest.state == STATE
    assert reply.message


def test_an_event_that_fails_takes_no_other_with_it():
    def lesson(board):
        for event in board.events("divide"):
            board.link.set(**{f"by{event['by']}": 6 // event["by"]})

    actions = tuple(Action(str(by), {}, {"name": "divide", "by": by}) for by in (2, 0, 3))
    reply = respond(lesson, Request("movies", STATE, actions), Visitor())
    assert reply.rest.state["link"] == {"k": "7", "by2": "3", "by3": "2"}


@pytest.mark.parametrize("junk", JUNK)
@pytest.mark.parametrize("key", ["undo", "guess", "before_question", "ids", "ids_used"])
def test_junk_in_a_view_is_cleared_without_what_is_kept(key, junk):
    tab = Tab(kept={"mine": 1})
    tab.may_fail = True
    tab.open("movies", own={key: junk})
    tab.set(k="1")
    tab.press("undo")
    if (board := tab.press("close-task")).failed:
        assert text(board, "start-again")
        board = tab.press("start-again")
    assert board.picture
    assert tab.state["kept"] == {"mine": 1}


@pytest.mark.parametrize("junk", JUNK)
def test_junk_that_is_kept_can_be_cleared_from_the_page_that_it_breaks(run, junk):
    [name] = run("choosing_k", "experiment=sealed", [{"name": "commit"}]).kept
    tab = Tab(kept={name: junk})
    tab.may_fail = True
    assert text(tab.open("choosing_k", "experiment=sealed"), "forget-me")
    tab.press("forget-me")
    assert text(tab.set(experiment="sealed"), "times-opened") == "Times opened: 0"
