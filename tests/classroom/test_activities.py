"""The class's handwriting, everyone's luck, and handing out and in."""

import csv
import io
import json
import re
from itertools import count
from pathlib import Path

import numpy as np
import pytest
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from knn_core.datasets.dating import dating_sources, load_dating
from knn_core.datasets.digit_files import load_digit_files
from knn_core.digits.drawing import from_strokes
from knn_core.experiments.writers import writer_errors
from knn_core.textbook import classify
from knn_lab.board.i18n import t
from knn_lab.board.request import Action
from knn_lab.class_file import store
from knn_lab.classroom import luck
from knn_lab.lessons.digits.from_class import class_handwriting
from knn_lab.lessons.digits.state import pack
from knn_lab.server.lessons import run_lesson
from tests.lessons import browserless

first_ids = count(10**4, 10**4)


@pytest.fixture
def teacher(room, monkeypatch):
    monkeypatch.setattr(browserless, "framed", run_lesson)
    # Results are cached by id, and every test has a new file.
    store.rows("INSERT INTO sqlite_sequence VALUES ('drawings', ?)", next(first_ids))
    return room.teacher()


def marked(board, test_id):
    def within(node):
        if isinstance(node, dict):
            if node.get("attributes", {}).get("data-testid") == test_id:
                yield node
            node = node.get("children", ())
        for child in node if isinstance(node, list | tuple) else ():
            yield from within(child)

    return [*within([board.top, board.picture, board.results, board.more, board.foot])]


def zigzag(seed):
    return [np.random.default_rng(seed).uniform(0.1, 0.9, (4, 2)).round(3).tolist()]


def write(student, digit, strokes=None):
    student.keep(strokes=strokes or zigzag(digit))
    return student.press("send-digit", digit=digit)


def stored():
    return dict(map(tuple, store.rows("SELECT digit, ink FROM drawings")))


def ink(strokes):
    return pack(from_strokes(strokes))


def show_all(teacher):
    [button] = marked(teacher.do(), "show-drawings")
    return teacher.press(**button["attributes"]["click"]["event"])


@pytest.fixture
def writer(room, teacher):
    teacher.press("scene", kind="handwriting")
    return room.student()


def test_a_late_second_tap_stores_nothing_and_late_strokes_start_a_new_digit(writer):
    write(writer, 0)
    assert writer.press("send-digit", digit=0).notices == []
    write(writer, 1, zigzag(0) + zigzag(1))  # the browser had yet to hear that the pad was cleared
    assert stored() == {0: ink(zigzag(0)), 1: ink(zigzag(1))}


def test_a_removal_does_not_change_the_prompt_under_the_students_finger(teacher, writer):
    write(writer, 0)
    writer.keep(strokes=zigzag(1))
    teacher.press("remove-drawing", id=store.rows("SELECT id FROM drawings")[0][0])
    assert marked(writer.do(), "write")[0]["children"] == (t("class.write", digit=1),)
    board = writer.press("send-digit", digit=1)
    assert stored() == {1: ink(zigzag(1))}
    assert marked(board, "write")[0]["children"] == (t("class.write", digit=0),)


def test_a_digit_written_again_replaces_the_old_one_and_waits_to_be_shown(teacher, writer):
    write(writer, 0)
    show_all(teacher)
    writer.keep(strokes=zigzag(1))
    writer.press("write-again", digit=0)
    assert writer.press("send-digit", digit=0).notices == [t("class.draw_first")]
    assert stored() == {0: ink(zigzag(0))}
    write(writer, 0, zigzag(5))
    assert stored() == {0: ink(zigzag(5))}
    assert class_handwriting() is None


def test_only_shown_drawings_of_students_in_the_class_are_used(teacher, writer):
    write(writer, 0)
    writer.press("show-drawings", up_to=10**9)
    assert not marked(teacher.press("download-class-digits"), "class-drawing")
    assert not teacher.saved
    show_all(teacher)
    write(writer, 1)
    assert len(marked(teacher.do(), "class-drawing")) == len(class_handwriting().digits) == 1
    teacher.press("remove-student", student=1, removed=True)
    assert not marked(teacher.do(), "class-drawing")
    assert class_handwriting() is None


@pytest.mark.parametrize("query", ["tab=writers", "tab=mistakes&break=shift", "tab=code&p=1.5"])
def test_the_digit_lesson_works_on_one_drawing(teacher, writer, query):
    write(writer, 0)
    show_all(teacher)
    board = teacher.open("digits", f"data=class&example=0&{query}")
    assert "/1 = " in board.facts["error"].text
    assert board.notices == []


def test_the_drawings_download_as_the_books_zip_and_each_loads_as_it_was_counted(
    room, teacher, writer, tmp_path
):
    for place, student in enumerate([writer, room.student(), room.student()]):
        for digit in range(10):
            write(student, digit, zigzag(10 * place + digit))
    show_all(teacher)
    teacher.press("download-class-digits")
    (path := tmp_path / "digits.zip").write_bytes(teacher.saved[0].data)
    _, train_labels, test, test_labels = load_digit_files(path)
    assert (len(train_labels), test_labels.tolist()) == (20, [*range(10)])
    assert np.array_equal(test[3], from_strokes(zigzag(13)).framed.ravel())

    for view in ("raw", "cleaned", "directions"):
        query = f"data=class&view={view}&break=rotate"
        boards = [teacher.open("digits", f"{query}&example={row}") for row in range(30)]
        wrong = sum(one.facts["prediction"].value != str(i % 10) for i, one in enumerate(boards))
        assert boards[0].facts["error"].text.startswith(f"{wrong}/30")
    assert marked(teacher.open("digits", "data=class"), "writers-left_out")


def test_leaving_writers_out_agrees_with_the_textbook():
    random = np.random.default_rng(0)
    writers, labels = np.divmod(np.arange(50), 10)
    rows = random.normal(size=(10, 6))[labels] + random.normal(size=(50, 6))
    found = writer_errors(rows, labels, writers, 5, 1, 2)
    for k in (1, 3, 5):
        wrong = sum(
            classify(rows[writers != who], labels[writers != who], row, k=k, w=1) != label
            for row, label, who in zip(rows, labels, writers, strict=True)
        )
        assert found.left_out[k - 1] == wrong > 0
        assert found.by_size[-1, k - 1] == pytest.approx(wrong / 50)


def test_a_random_split_flatters_where_writers_repeat_themselves():
    writers = np.arange(100) // 10
    rows = writers[:, None] + np.random.default_rng(0).normal(0, 0.01, (100, 1))
    found = writer_errors(rows, writers, writers, 1, 0, 2)
    assert (found.random[0], found.left_out[0]) == (0, 100)


def test_each_student_opens_their_own_test_once_at_their_k(room, teacher):
    teacher.press("scene", kind="luck")
    student, data = room.student(), load_dating(dating_sources()[0])
    assert not marked(student.set(k="1"), "sealed-error")
    student.press("open-test")
    student.set(k="9")
    assert marked(student.press("open-test"), "sealed-error")
    mine, other = (luck.study_for(data, 10**6 + number) for number in (1, 2))
    assert not np.array_equal(mine.sealed.features, other.sealed.features)
    model = make_pipeline(MinMaxScaler(), KNeighborsClassifier(1))
    said = model.fit(mine.open.features, mine.open.target).predict(mine.sealed.features)
    wrong = (said != mine.sealed.target).sum()
    assert [*map(tuple, store.rows("SELECT * FROM luck"))] == [(1, 1, wrong, 100)]
    board = teacher.do()
    assert marked(board, "luck-count")[0]["children"] == (1,)
    assert marked(board, "luck-simulated")


def table_of(name, rows):
    lines = [f"{i},{i * 7 % 11},{name}{i % 2}" for i in range(rows)]
    return "\n".join(["a,b,kind", *lines]).encode()


def test_a_table_is_handed_out_only_on_request_and_replaces_no_students_own(room, teacher):
    student = room.student()
    for tab, name in [(student, "secret"), (teacher, "shared")]:
        tab.open("your_data")
        tab.upload("table", table_of(name, 40), f"{name}.csv")
    student.press("hand-out")
    teachers = teacher.set(k="7").facts
    assert not store.rows("SELECT * FROM handouts")
    teacher.press("hand-out")
    board = student.open("class")
    assert (board.link.values["data"], board.k, board.facts) == ("class", 7, teachers)
    assert "secret" in student.open("your_data", "data=yours").facts["prediction"].text
    student.press("hand-in", text="Mine")
    assert [one["data"] for one in store.rows("SELECT * FROM handouts")] == [table_of("shared", 40)]
    [view] = store.rows("SELECT view FROM hand_ins")[0]
    assert set(json.loads(view)["link"]) <= {"data", "k", "w", "p"}


def test_a_view_is_handed_in_once_and_its_sentence_stays_text(room, teacher):
    student, sentence = room.student(), '=1+1, <b>"好"</b>\nand more'
    student.open("dating")
    error = student.set(k="7").facts["error"].text
    tap = Action("tap", {}, {"name": "hand-in", "text": sentence, "figures": "0%"})
    for _ in range(2):
        student.do(tap)
    student.press("hand-in", text=sentence)
    assert student.press("hand-in", text=" ").notices == [t("activities.needs_sentence")]
    teacher.keep(panel="work")
    teacher.press("download-records")
    _, line = csv.reader(io.StringIO(teacher.saved[0].data.decode("utf_8_sig"), newline=""))
    assert "'" + sentence in line
    assert any("k=7" in cell for cell in line)
    assert any(f"Error: {error}" in cell for cell in line)


def test_the_teacher_opens_a_hand_in_with_its_drawing(room, teacher):
    student = room.student()
    student.open("digits", "k=5&w=0.5", {"strokes": zigzag(1)})
    facts = student.press("hand-in", text="Odd \ud83d").facts
    [link] = marked(teacher.keep(panel="work", private=True), "open-hand-in")
    go = link["attributes"]["click"]["go"]
    assert teacher.open(go["lesson"], go["link"], go["own"]).facts == facts


def test_a_hand_in_for_a_view_that_has_gone_is_not_filed_under_the_next(room, teacher):
    student = room.student()

    def send(lesson):
        teacher.open(lesson)
        teacher.press("send-view")

    send("dating")
    step = student.do().link.values["step"]
    student.press("hand-in", text="In time", about=step)
    send("movies")
    assert student.press("hand-in", text="Late", about=step).notices == [
        t("activities.view_changed")
    ]
    assert [*map(tuple, store.rows("SELECT lesson, sentence FROM hand_ins"))] == [
        ("dating", "In time")
    ]


def test_every_fact_has_a_name():
    root = Path(__file__).parents[2]
    code = "".join(
        path.read_text("utf-8")
        for folder in ("knn_lab", "pages")
        for path in (root / folder).rglob("*.py")
    )
    names = set(re.findall(r'facts\["(\w+)"\] =', code))
    assert "error" in names
    assert all(t(f"activities.fact_{name}") for name in names)


def test_a_hand_in_waits_for_slow_work(room, teacher):
    student = room.student()
    student.open("digits")
    event = {"name": "hand-in", "text": "Slow"}
    board = student.do(Action("tap", {"link": {"w": "1.5", "k": "9", "break": "thin"}}, event))
    [(figures,)] = store.rows("SELECT figures FROM hand_ins")
    assert json.loads(figures) == {"error": board.facts["error"].text}


def test_a_step_is_handed_in_as_its_lab_view(room, teacher):
    teacher.press("step", by=1)
    student = room.student()
    facts = student.press("hand-in", text="A step").facts
    [link] = marked(teacher.keep(panel="work", private=True), "open-hand-in")
    go = link["attributes"]["click"]["go"]
    assert teacher.open(go["lesson"], go["link"], go["own"]).facts == facts != {}
