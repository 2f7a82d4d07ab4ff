import pytest

from knn_core.datasets.digit_files import format_bitmap
from knn_core.digits.drawing import from_strokes
from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.request import Action, Request, changed, changes_from
from knn_lab.lessons.digits import kept, scores
from knn_lab.work import cache
from tests.digits.shapes import MOUSE, ONES
from tests.lessons.browserless import Tab
from tests.lessons.reading import text


def teach(tab, *taught):
    for strokes, digit in taught:
        tab.keep(strokes=strokes)
        board = tab.press("teach", digit=digit)
    return board


def labels(board):
    return [entry.label for entry in kept.entries(board).values()]


@pytest.fixture
def tab():
    tab = Tab()
    tab.open("digits", "k=1&tab=mine")
    return tab


@pytest.mark.parametrize(
    ("action", "waits"),
    [
        (Action(changes={"own": {"strokes": MOUSE[3]}}), False),
        (Action(event={"name": "teach", "digit": 3}), False),
        (Action(changes={"link": {"p": "3"}, "own": {}}), True),
    ],
)
def test_only_a_setting_waits_for_the_test_set(tab, monkeypatch, action, waits):
    patient = []
    monkeypatch.setattr(
        scores, "score_test_set", lambda b, *_: patient.append(b.needs.deadline > 0)
    )
    lesson.named("digits")(Board(Request("digits", tab.state, (action,)), tab.visitor))
    assert patient == [waits]


def test_an_endless_drawing_leaves_the_pad_there_to_be_cleared(run):
    board = run("digits", own={"strokes": [[(0.5, 0.5)]] * 501})
    assert "500 strokes" in board.notices[0]
    assert board.picture[0]["widget"] == "digit-pad"


def test_a_new_label_corrects_the_old_and_the_tally_keeps_the_first_answers(tab):
    [entry] = kept.entries(teach(tab, (MOUSE[7], 1), (MOUSE[7], 7))).values()
    assert (entry.label, entry.said[1:]) == (7, "77")


def test_a_label_for_a_blank_pad_asks_for_a_drawing(tab):
    board = tab.press("teach", digit=4)
    assert "Draw a digit first" in board.notices[0]
    assert board.kept == {}


def test_three_straight_ones_are_three_drawings_and_come_back_from_the_zip(tab):
    before = teach(tab, *((one, 1) for one in ONES))
    assert labels(before) == [1, 1, 1]
    tab.press("download-digits")
    tab.press("forget")
    for _ in range(2):
        after = tab.upload("zip", tab.saved[0].data, "mine.zip")
    inks = [[entry.ink for entry in kept.entries(board).values()] for board in (before, after)]
    assert inks[0] == inks[1]


def test_one_drawing_or_all_are_removed_and_brought_back(tab):
    whole = kept.entries(teach(tab, (MOUSE[7], 7), (MOUSE[2], 2), (MOUSE[4], 4)))
    for _ in range(2):
        assert labels(tab.press("remove-digit", drawing=next(iter(whole)))) == [4, 7]
    assert labels(tab.press("forget")) == []
    assert labels(tab.press("undo")) == [4, 7]
    assert [*kept.entries(tab.press("undo")).items()] == [*whole.items()]


def test_two_tabs_that_teach_at_once_keep_both_drawings(tab):
    other, start = Tab(), tab.state
    other.open("digits")
    teach(tab, (MOUSE[7], 7))
    teach(other, (MOUSE[2], 2))
    both = changed(tab.state, changes_from(start, other.state))
    assert labels(Tab(kept=both["kept"]).open("digits")) == [2, 7]


def test_junk_in_the_browser_is_passed_over(tab):
    [good] = teach(tab, (MOUSE[7], 7)).kept.values()
    junk = [3, [], {"a": 1}, "", good[:50], "2" + good[1:], good + "1", good.replace(":7:", ":x:")]
    stored = {f"digit-{i}": value for i, value in enumerate([good, *junk])}
    board = Tab(kept=stored).open("digits", "tab=mine&example=1")
    assert (labels(board), board.notices, board.kept) == ([7], [], stored)


def test_a_full_set_refuses_a_new_drawing_but_not_a_new_label(tab, monkeypatch):
    monkeypatch.setattr(kept, "MAX_OWN_DIGITS", 1)
    board = teach(tab, (MOUSE[7], 1), (MOUSE[7], 7), (MOUSE[2], 2))
    assert labels(board) == [7]
    assert "at most 1" in board.notices[0]


def test_the_link_says_what_it_leaves_out(tab):
    assert tab.set(example="3").not_in_link == []
    assert teach(tab, (MOUSE[7], 7)).not_in_link == ["your drawing", "the digits that you taught"]


def test_a_photo_does_not_make_the_test_sets_scores_private(tab, monkeypatch):
    owners, before = [], cache.owner.get()
    monkeypatch.setattr(scores, "score_test_set", lambda *_: owners.append(cache.owner.get()))
    board = tab.upload("photo", format_bitmap(from_strokes(MOUSE[7]).raw).encode(), "seven.txt")
    assert board.facts["prediction"].value == "7"
    assert set(owners) == {before}


def test_speckle_alone_is_explained(run):
    said = [
        "why-speckle" in str(vars(run("digits", f"break={way}"))) for way in ("speckle", "thin")
    ]
    assert said == [True, False]


def test_a_chosen_neighbour_goes_with_its_drawing_or_a_smaller_k(tab):
    for change in {"k": "3"}, {"example": "6"}:
        tab.open("digits", "example=5&k=9&neighbor=7")
        assert "neighbour 7" in text(tab.set(tab="mine"), "difference")
        assert "neighbour 1" in text(tab.set(**change), "difference")


def test_a_refused_photo_is_forgotten_at_the_next_drawing(tab):
    tab.upload("photo", b"0101", "bad.txt")
    assert "bad.txt" in text(tab.set(k="3"), "refusal")
    assert "bad.txt" not in str(tab.keep(strokes=MOUSE[7]).controls)
