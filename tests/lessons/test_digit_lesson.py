from threading import Event

from knn_lab.lessons.digits import reading, scores
from tests.digits.shapes import MOUSE


def test_the_answer_does_not_wait_for_the_test_set(run, monkeypatch):
    answered, score, answer = Event(), scores.score, reading.answer

    def score_after_the_answer(*settings):
        assert answered.wait(30)
        return score(*settings)

    def note_the_answer(board, *parts, **options):
        assert board.pending or answered.is_set()
        answered.set()
        return answer(board, *parts, **options)

    monkeypatch.setattr(scores, "score", score_after_the_answer)
    monkeypatch.setattr(scores, "prepare_every_p", lambda data: None)
    monkeypatch.setattr(reading, "answer", note_the_answer)
    board = run("digits", events=[{"name": "pad"}], own={"strokes": MOUSE[3]})
    assert board.facts["prediction"].value == "3"
    assert "error" in board.facts


def test_an_endless_drawing_leaves_the_pad_there_to_be_cleared(run):
    board = run("digits", own={"strokes": [[(0.5, 0.5)]] * 501})
    assert "500 strokes" in board.notices[0]
    assert board.picture[0]["widget"] == "digit-pad"


def test_the_tally_keeps_the_answers_from_before_the_label(run):
    own = {"strokes": MOUSE[7]}
    for digit in 1, 7:
        own = run("digits", "k=1", [{"name": "teach", "digit": digit}], own).own
    [(label, _raw, cleaned, directions)] = own["tally"].values()
    assert (label, cleaned, directions) == ("7", "7", "7")


def test_speckle_alone_is_explained(run):
    said = [
        "why-speckle" in str(vars(run("digits", f"break={way}"))) for way in ("speckle", "thin")
    ]
    assert said == [True, False]
