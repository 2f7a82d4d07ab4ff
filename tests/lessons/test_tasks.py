import pytest

from knn_lab.board.i18n import LANGUAGES
from knn_lab.paths import LABS
from knn_lab.ui.questions.tasks import tasks_of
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
    assert tasks_of(lesson)[name].question[lang] in text(asked, "task")

    right = guess(run, lesson, name, "", lang).own["guess"]["right"]
    revealed = guess(run, lesson, name, right, lang)
    assert not revealed.hiding
    assert revealed.link.refused == {}
    assert "task" not in revealed.link.values
    assert "✓" in text(revealed, "task")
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
