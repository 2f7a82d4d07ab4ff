import pytest

from knn_lab.course.outline import outline
from tests.lessons.browserless import Tab
from tests.lessons.reading import text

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
