import pytest

from knn_lab.board.i18n import LANGUAGES
from knn_lab.board.view import view_of
from knn_lab.paths import LABS
from knn_lab.ui.questions.tasks import tasks_of
from tests.digits.shapes import MOUSE
from tests.lessons.browserless import Tab
from tests.lessons.reading import text

EVERY_TASK = [(lesson, name) for lesson in LABS for name in tasks_of(lesson)]


def guess(run, lesson, task, option, lang="en"):
    return run(
        lesson, f"task={task}", [{"name": "guess", "about": task, "option": option}], lang=lang
    )


@pytest.mark.parametrize("lesson", LABS)
def test_every_lesson_has_at_least_two_tasks(lesson):
    assert len(tasks_of(lesson)) >= 2


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("lesson", "name"), EVERY_TASK)
def test_a_task_hides_then_reveals(run, lesson, name, lang):
    asked = run(lesson, f"task={name}", lang=lang)
    assert asked.hiding
    assert asked.link.refused == {}
    sent = str(view_of(asked))
    assert not any(word in sent for word in ("$byK", "$firstK", "'prediction'", "error-rate"))
    assert tasks_of(lesson)[name].question[lang] in text(asked, "task")

    right = guess(run, lesson, name, "", lang).own["guess"]["right"]
    revealed = guess(run, lesson, name, right, lang)
    assert not revealed.hiding
    assert revealed.link.refused == {}
    assert "task" not in revealed.link.values
    assert "✓" in text(revealed, "task")
    assert tasks_of(lesson)[name].question[lang] in text(revealed, "task")
    assert revealed.facts[tasks_of(lesson)[name].fact].text in text(revealed, "task")


@pytest.mark.parametrize(
    ("lesson", "name", "right"),
    [
        ("movies", "genre", "Action"),
        ("movies", "tie", "Tie"),
        ("movies", "distance", "Romance"),
        ("dating", "scaling", "Goes down"),
        ("dating", "own-range", "Yes"),
        ("choosing_k", "memorise", "Goes down"),
        ("choosing_k", "peeking", "It looks better than it is"),
        ("regression", "edge", "Stays the same"),
        ("regression", "all-points", "Goes up"),
        ("regression", "one-patient", "Goes up"),
    ],
)
def test_the_computed_answer_is_the_one_that_the_explanation_expects(run, lesson, name, right):
    board = guess(run, lesson, name, "")
    answer = board.own["guess"]
    assert answer["options"][answer["right"]] == right
    assert "✗" in text(board, "task")


def test_a_task_uses_the_data_in_use(run):
    said = [{"name": "guess", "about": "memorise", "option": "lower"}]
    boards = [
        run("choosing_k", f"task=memorise&data={data}", said) for data in ("moons", "simulated")
    ]
    assert "0/720" in text(boards[0], "task")
    assert "0/3800" in text(boards[1], "task")


@pytest.mark.parametrize(
    ("lesson", "name", "options"),
    [("movies", "tie", ["0", "2", "tie"]), ("dating", "another-seed", ["lower", "same", "luck"])],
)
def test_sound_reasoning_is_not_marked_wrong(run, lesson, name, options):
    for option in options:
        assert "✗" not in text(guess(run, lesson, name, option), "outcome")


def test_an_outcome_gives_its_verdict_once(run):
    assert text(guess(run, "movies", "genre", "2"), "outcome").count("Action") == 1


def test_the_headline_compares_what_the_question_compared():
    tab = Tab()
    tab.open("limits", "task=wrong-labels")
    after = tab.press("guess", about="wrong-labels", option="lower")
    before = tab.set(k="1")
    rates = [text(board, "error-rate").split(" = ")[1] for board in (before, after)]
    assert text(before, "headline") == text(after, "headline") == " → ".join(rates)
    assert text(after, "side-before") == f"Before {rates[0]}"
    assert "With 30% of the labels wrong" in text(tab.set(wrong="30"), "conclusion")


def test_the_picture_under_a_question_cannot_be_moved():
    tab = Tab()
    tab.open("movies", "task=genre")
    assert tab.press("map", kind="move", id="new", x=3, y=95).link.values["x"] == "101"


@pytest.mark.parametrize("goes_on", [False, True])
def test_a_drawing_made_after_the_guess_outlasts_the_question(goes_on):
    tab = Tab()
    tab.open("digits", "k=5", own={"strokes": MOUSE[7]})
    tab.press("start-task", task="shift")
    tab.press("guess", about="shift", option="higher")
    tab.set(example=None)
    tab.keep(strokes=MOUSE[2])
    if goes_on:
        tab.press("start-task", task="thin-pen")
    board = tab.press("close-task")
    assert (board.k, text(board, "prediction")) == (5, "2")
    assert [pad["strokes"] for pad in board.own["earlier"]] == [MOUSE[7]]
