"""Follow me, ask the room, and what keeps a class safe and durable."""

import random
from dataclasses import replace

import pytest

from knn_lab.board.i18n import t
from knn_lab.board.request import Action
from knn_lab.board.view import view_of
from knn_lab.class_file import news, store
from knn_lab.class_file import room as rooms
from knn_lab.classroom import joining, seat
from knn_lab.course.outline import outline
from knn_lab.server.lessons import run_lesson
from tests.lessons import browserless
from tests.lessons.reading import text, walk

QUESTIONS = [step.name for step in outline()[0] if step.question]
TEACHERS_EVENTS = [
    {"name": "step", "by": 1},
    {"name": "scene", "kind": "luck"},
    {"name": "reveal", "about": "movies:genre", "phase": 2},
    {"name": "door", "open": False},
    {"name": "remove-student", "student": 1, "removed": True},
    {"name": "new-class"},
    {"name": "reopen-class", "id": 1},
    {"name": "delete-class", "id": 2},
]


@pytest.fixture(autouse=True)
def as_the_server_runs_lessons(monkeypatch):
    monkeypatch.setattr(browserless, "framed", run_lesson)


@pytest.fixture
def asking(room):
    """The teacher and a student, at the first question."""
    teacher = room.teacher()
    teacher.press("step", to="k-nearest")
    return teacher, room.student()


def nodes(board, test_id):
    found = (node for node in walk(board, view_of(board)["nodes"]) if isinstance(node, dict))
    return [node for node in found if node["attributes"].get("data-testid") == test_id]


def sent(tab):
    return str(view_of(tab.do())) + str(tab.state)


def vote(option=0, about="movies:genre", id="vote"):
    return Action(f"{id}-{option}", {}, {"name": "guess", "about": about, "option": str(option)})


def votes():
    return [tuple(row) for row in store.rows("SELECT poll, option FROM votes")]


def contents():
    return [line for line in store.connection.iterdump() if '"applied"' not in line]


def reveal(teacher, about="movies:genre"):
    return teacher.press("reveal", about=about, phase=2)


def test_students_get_their_own_aliases_and_only_those_here_are_counted(room):
    teacher, students = room.teacher(), [room.student() for _ in range(3)]
    assert len({text(student.do(), "alias") for student in students}) == 3
    assert len({seat.alias(number) for number in range(1, 1001)}) == 1000
    assert text(teacher.do(), "class-count") == "3"
    rooms.note_presence(set(), {students[0].visitor.token})
    assert text(teacher.do(), "class-count") == "2"
    students[1].visitor.key = teacher.visitor.key  # the teacher, who had first come without it
    students[1].do()
    rooms.note_presence({students[1].visitor.token}, set())
    assert text(teacher.do(), "class-count") == "1"


def test_a_student_follows_wanders_and_comes_back(room):
    teacher, student = room.teacher(), room.student()
    teacher.press("step", to="weights")
    assert student.set(k="2").link.values["step"] == "weights"
    assert student.set(k="2").k == 2 != teacher.do().k
    assert nodes(student.press("step", by=1), "follow")
    teacher.press("step", to="points")
    assert student.do().link.values["step"] == "streets"
    board = student.press("follow")
    assert (board.link.values["step"], nodes(board, "follow")) == ("points", [])


def test_one_vote_can_be_changed_until_the_outcome(asking):
    teacher, student = asking
    student.do(vote(0), vote(0, id="second tap"))
    teacher.press("reveal", about="movies:genre", phase=1)
    student.do(vote(2))
    student.do(vote(0))  # the first request again
    assert votes() == [("movies:genre", "2")]
    assert text(teacher.do(), "poll-count") == "1"
    assert not nodes(student.do(), "poll-tally")
    reveal(teacher)
    assert student.do(vote(2)).notices == []  # a repeat of what was counted
    assert student.do(vote(0, id="late")).notices == [t("class.too_late")]
    assert votes() == [("movies:genre", "2")]
    assert nodes(student.do(), "outcome")


def test_a_late_answer_counts_for_no_other_question_or_class(asking):
    teacher, student = asking
    teacher.press("step", to="ties")
    assert student.do(vote()).notices == [t("class.too_late")]
    teacher.press("new-class")
    teacher.press("step", to="k-nearest")
    assert student.do(vote()).notices == [t("class.too_late")]
    assert votes() == []


@pytest.mark.parametrize("name", QUESTIONS[:4])
def test_no_way_round_the_steps_gives_the_outcome_early(room, name):
    [step] = [step for step in outline()[0] if step.name == name]
    teacher, student = room.teacher(), room.student()

    def is_veiled():
        for about in (step.question, f"{step.lesson}:{step.question}"):
            board = student.press("guess", about=about, option="lower")
        return board.hiding and not nodes(board, "in-lab") and "explanation" not in sent(student)

    student.press("step", to=name)
    assert is_veiled()  # ahead of the teacher
    teacher.press("step", to=name)
    assert is_veiled()
    teacher.press("step", by=-1)
    student.press("step", to=name)
    assert is_veiled()
    teacher.press("step", to=name)
    reveal(teacher, f"{step.lesson}:{step.question}")
    assert not is_veiled()


def test_a_lab_view_and_a_lab_question_reach_everyone(room):
    teacher, student = room.teacher(), room.student()
    teacher.open("dating", "k=7&w=1")
    teacher.press("send-view")
    assert (student.do().k, student.do().w, student.set(k="9").k) == (7, 1, 9)
    teacher.open("movies", "task=genre")
    teacher.press("send-view")
    board = student.do(vote())
    assert (board.hiding, board.foot[:1]) in [(True, []), (True, [False])]
    assert text(teacher.open("class"), "poll-count") == "1"
    reveal(teacher)
    assert nodes(student.do(), "outcome")


@pytest.mark.parametrize("key", ["", "0" * 32, "钥匙"])
def test_without_the_key_no_event_of_the_teachers_changes_anything(room, key):
    teacher = room.teacher()
    teacher.press("new-class")
    teacher.press("step", to="k-nearest")
    student = room.student()
    student.visitor.key, before = key, contents()
    for event in TEACHERS_EVENTS:
        student.open("class", own={"panel": "work", "private": True}, events=[event])
    student.open("class", own={"panel": "work"}, events=[{"name": "download-records"}])
    student.open("dating", events=[{"name": "send-view"}])
    assert (contents(), student.saved) == (before, [])
    assert teacher.visitor.key not in sent(teacher) + sent(student)


@pytest.mark.parametrize("junk", [None, [1], {"a": 1}, 1.5, 2**63, "view", "x" * 10**5], ids=type)
def test_malformed_events_harm_nobody(asking, junk):
    for tab in asking:
        for event in [*TEACHERS_EVENTS[:3], *TEACHERS_EVENTS[4:5], *TEACHERS_EVENTS[6:]]:
            assert tab.press(**dict.fromkeys(event, junk) | {"name": event["name"]}).notices == []
        tab.press("guess", about="movies:genre", option=junk)
        tab.do(Action("x" * 10**5, {}, {"name": "name", "text": junk}))
        assert tab.do().link.values["step"] == "k-nearest"
    assert votes() == []
    assert max(map(len, list(store.connection.iterdump()))) < 1000


def test_names_are_shown_only_on_request_and_not_after_a_reload(asking):
    teacher, student = asking
    assert text(student.press("name", text=" <b>李雷</b>\n"), "own-name") == "<b>李雷</b>"
    teacher.keep(panel="students")
    assert "李雷" not in sent(teacher)
    teacher.keep(private=True)
    teacher.press("step", by=1)
    assert "李雷" in sent(teacher)
    teacher.keep(panel=None, private=None)
    teacher.press("step", by=-1)
    assert "李雷" not in sent(teacher)
    teacher.keep(panel="students", private=True)
    teacher.visitor = replace(teacher.visitor)
    assert "李雷" not in sent(teacher)


def test_removing_closing_the_door_and_the_limits(room, asking, monkeypatch):
    teacher, student = asking
    student.do(vote())
    assert text(teacher.press("remove-student", student=1, removed=True), "poll-count") == "0"
    assert "removed" in text(student.do(vote(2)), "no-class")
    teacher.press("door", open=False)
    assert text(teacher.press("remove-student", student=1, removed=False), "poll-count") == "1"
    assert nodes(student.do(), "guess")
    late = room.student()
    assert "closed the door" in text(late.do(), "no-class")
    teacher.press("door", open=True)
    assert nodes(late.do(), "guess")
    monkeypatch.setattr(rooms, "MOST_STUDENTS", 2)
    assert "full" in text(room.student().do(), "no-class")
    monkeypatch.setattr(seat, "IN_SECONDS", 10**12)
    refused = [bool(late.press("name", text=str(i)).notices) for i in range(41)]
    assert refused == [False] * 40 + [True]


def test_a_repeated_request_or_a_double_tap_moves_the_class_once(room):
    teacher, onward = room.teacher(), Action("once", {}, {"name": "step", "by": 1})
    teacher.do(onward)
    teacher.do(onward)
    assert room.teacher().do().link.values["step"] == "points"
    teacher.press("new-class", after=1)
    teacher.press("new-class", after=1)
    assert rooms.current_room().id == 2


def test_phones_move_between_classes_with_nothing_left_over(asking):
    teacher, student = asking
    student.do(vote())
    reveal(teacher)
    student.do()
    student.press("step", to="weights")
    teacher.press("new-class")
    assert student.do().link.values["step"] == "films"
    assert "explanation" not in sent(student)
    teacher.press("reopen-class", id=1)
    assert nodes(student.do(), "outcome")
    assert text(teacher.do(), "poll-count") == "1"


def test_a_deleted_class_leaves_no_bytes(room):
    teacher, chance = room.teacher(), random.Random(0)
    teacher.press("new-class")
    add = "INSERT INTO students (class, token, number, name) VALUES (?, ?, 1, ?)"
    for i in range(2000):
        name = ("Kept", "Gone")[i % 2]
        store.rows(add, 1 + i % 2, f"{chance.getrandbits(64):x}{name}", name * chance.randint(1, 9))
    teacher.press("delete-class", id=2)
    left = b"".join(file.read_bytes() for file in room.path.parent.glob("classes.*"))
    assert b"Kept" in left and b"Gone" not in left
    assert rooms.current_room().id == 3


def test_a_full_disk_is_said_and_loses_nothing_confirmed(room, asking):
    teacher, student = asking
    student.do(vote())
    store.rows("PRAGMA max_page_count = 1")  # no more than it has
    for i in range(500):
        seat.recent.clear()
        board = student.press("name", text=str(i))
        if board.notices:
            break
    assert "disk may be full" in board.notices[0]
    assert text(board, "own-name") == str(i - 1)
    assert text(teacher.do(), "poll-count") == "1"
    assert nodes(student.open("dating"), "error-rate")


@pytest.mark.parametrize("start", [0, 4096], ids=["header", "tables"])
@pytest.mark.parametrize("restarted", [False, True])
def test_a_damaged_file_is_said_and_the_lessons_go_on(room, asking, start, restarted):
    before = news.version()
    store.rows("PRAGMA wal_checkpoint(TRUNCATE)")
    store.rows("PRAGMA shrink_memory")
    if restarted:
        store.connection = store.connection.close()
    whole = room.path.read_bytes()
    room.path.write_bytes(damaged := whole[:start].ljust(len(whole), b"?"))
    assert news.version() != before  # so open pages hear of it
    for tab in asking:
        assert "damaged" in text(tab.do(), "no-class")
        assert nodes(tab.open("dating"), "error-rate")
    assert room.path.read_bytes() == damaged


def test_without_the_flag_no_file_is_made(room, monkeypatch):
    monkeypatch.setattr(store, "in_use", False)
    student = room.student()
    assert nodes(student.press("name", text="Li"), "no-class")
    student.open("dating", events=[{"name": "send-view"}])
    assert not room.path.exists()


@pytest.mark.parametrize(
    ("used", "own", "offered"),
    [
        ("http://127.0.0.1:8501", [], []),
        ("http://localhost:8501", ["http://10.0.0.2:8501"], ["http://10.0.0.2:8501"]),
        ("https://school.test/knn", ["http://127.0.0.1:8501/knn"], ["https://school.test/knn"]),
    ],
)
def test_the_code_holds_an_address_that_phones_can_reach(room, monkeypatch, used, own, offered):
    monkeypatch.setattr(joining, "own_urls", lambda: own)
    teacher = room.teacher()
    teacher.visitor.address = used
    assert joining.addresses(teacher.do()) == offered
