"""A teacher's steps, questions and tables, as teachers really write them."""

import re
import shutil
import tomllib
from pathlib import Path

import pytest

from knn_core import InputError
from knn_lab.board.authored import settings_in
from knn_lab.course.outline import check_step, outline
from knn_lab.paths import ROOT
from tests.lessons.browserless import Tab
from tests.lessons.offered_names import names
from tests.lessons.reading import everything, text

GUIDE = (ROOT / "docs" / "your-own-course.md").read_text("utf-8")
EXAMPLES = dict(re.findall(r"^`(\w+/[^`]+)`\n\n```\w+\n(.*?)```", GUIDE, re.M | re.S))
RELEASED = sorted(Path(__file__).with_name("released_questions").iterdir())
STEP = '[{}]\ntitle = "我的一步"\ntext = "看图"\nlesson = "dating"\n'
QUESTION = """\
[{}]
link = "k=5"
then = "k=50"
fact = "error"
question = "会怎样？"
explanation = "{{after}}"
"""


@pytest.fixture
def save(tmp_path, monkeypatch, run):
    monkeypatch.setenv("KNN_LAB_DATA", str(tmp_path))

    def save_file(name, content):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save_file


def all_said(board):
    return " ".join([*board.notices, *(node for node in everything(board) if type(node) is str)])


def test_the_guides_examples_work(save):
    assert len(EXAMPLES) == 3
    for name, content in EXAMPLES.items():
        save(name, content)
    tab = Tab()
    board = tab.open("your_data", "data=fruit-2026&k=3")
    assert text(board, "data-fruit-2026") == "Fruit 2026"
    error = text(board, "error-rate")
    assert f"The error is {error}." in text(tab.open("learn", "step=fruit"), "step-text")
    for page, link in [("learn", "step=fruit-units"), ("your_data", "task=grams")]:
        assert tab.open(page, link).hiding
        board = tab.press("guess", about="grams", option="higher")
        assert board.own["guess"]["right"] == "higher" and f"From {error}" in text(board, "outcome")
        assert board.notices == []


def test_the_guide_lists_only_names_that_exist(save):
    rows = re.findall(r"^\| `(\w+)\??(\S*)` \|(.*)\|(.*)\|(.*)\|$", GUIDE, re.M)
    assert len(rows) > 15
    for lesson, link, *cells in rows:
        for cell, offered in zip(cells, names(lesson, link), strict=True):
            assert set(re.findall(r"\w+", cell)) <= set(offered), (lesson, link)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_the_releases_questions_open_from_the_data_folder(save, path):
    save(f"questions/{path.name}", path.read_bytes())
    for name, table in tomllib.loads(path.read_text("utf-8")).items():
        tab = Tab()
        board = tab.open(path.stem, f"task={name}")
        assert board.notices == [] and table["question"]["en"] in text(board, "task")
        assert text(tab.press("guess", about=name, option="lower"), "outcome")


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_notepads_file_in_one_language_stays_text(save, ending):
    written = STEP.format("mine").replace("看图", "<b>看</b> {{x}} {1, 2} {")
    save("steps/Mine.TOML", written.replace("\n", ending).encode("utf-8-sig"))
    save("steps/._Mine.toml", b"\0\5\xff")
    board = Tab().open("learn", "step=mine")
    assert (board.title, board.notices) == ("我的一步", [])
    assert text(board, "step-text") == "<b>看</b> {x} {1, 2} {"


@pytest.mark.parametrize(
    ("name", "encoding", "cause"),
    [("a.toml", "gbk", "UTF-8"), ("a.toml", "utf-16", "UTF-8"), ("a.toml.txt", "utf-8", "end in")],
)
def test_a_file_saved_otherwise_is_named(save, name, encoding, cause):
    save(f"steps/{name}", STEP.format("mine").encode(encoding))
    [notice] = Tab().open("learn").notices
    assert f"steps/{name}" in notice and cause in notice


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"看图"', "“看图”", r"line 7: .*curly"),
        ('"看图"', '"看图”', r"line 7: .*curly"),
        ('"看图"', "看图", "line 7: "),
        ("[bad]", "【bad】", r"line 5: .*full-width"),
        ("[bad]", "[first]", "line 5: "),
        ("title", "titel", r"\[bad\]: .*“titel”"),
        ('"dating"', '"datng"', r"\[bad\]: “datng”"),
        ('lesson = "dating"', 'controls = ["k"]', r"\[bad\]: “lesson” is missing"),
        ('"dating"', '"dating"\nlink = "k=3, p=1"', r"\[bad\]: “k=3, p=1”"),
        ('"dating"', '"dating"\ncontrols = "k"', r"\[bad\]: “controls”"),
        ('"dating"', '"dating"\ncontrols = ["kk"]', r"\[bad\]: “kk”"),
        ('"dating"', '"dating"\nresults = ["anser"]', r"\[bad\]: “anser”"),
        ('"dating"', '"dating"\nquestion = "no"', r"\[bad\]: “no”"),
        ('"dating"', '"dating"\nafter = "no"', r"\[bad\]: “no”"),
        ("看图", "{eror}", r"\[bad\]: .eror"),
    ],
)
def test_a_mistake_in_a_step_is_placed_and_spoils_no_other(save, right, wrong, said):
    bad = STEP.format("bad").replace(right, wrong)
    save("steps/a.toml", STEP.format("first") + bad + STEP.format("last"))
    assert re.search(f"steps/a.toml, {said}", all_said(Tab().open("learn", "step=bad")))
    for name in ("first", "last"):
        assert text(Tab().open("learn", f"step={name}"), "step-text") == "看图"
    assert Tab().open("dating").notices == []


@pytest.mark.parametrize("link", ["k=many", "scalling=none"])
def test_a_steps_setting_that_cannot_be_used_is_placed(save, link):
    save("steps/a.toml", STEP.format("bad") + f'link = "{link}"')
    with pytest.raises(InputError, match=rf"steps/a.toml, \[bad\]: .*{link}"):
        check_step(Tab().open("learn"), outline()[0][-1])


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ('"error"', '"eror"', "“eror”"),
        ('then = "k=50"', "", "needs “then”"),
        ('then = "k=50"', 'then = "k=50"\npicture = "mop"', "“mop”"),
        ('"k=50"', '"k=many"', "“k=many”"),
        ('"k=5"', '"scalling=none"', "“scalling=none”"),
        ("{after}", "{afer}", "{afer}"),
    ],
)
def test_a_faulty_question_is_placed_and_leaves_the_page_usable(save, right, wrong, said):
    bad = QUESTION.format("bad").replace(right, wrong)
    save("questions/dating.toml", bad + QUESTION.format("good"))
    started = [{"name": "start-task", "task": "bad"}] * (right != "{after}")
    for board in (Tab().open("dating", "task=bad"), Tab().open("dating", events=started)):
        assert "questions/dating.toml, [bad]" in board.notices[0] and said in board.notices[0]
        assert not board.hiding and text(board, "error-rate")
    assert Tab().open("dating", "task=good").hiding
    assert Tab().open("movies").notices == []


def test_questions_for_no_lesson_are_named_only_where_they_are_looked_for(save):
    save("questions/datng.toml", QUESTION.format("mine"))
    assert Tab().open("dating").notices == []
    for page, link in [("learn", ""), ("dating", "tab=tasks")]:
        assert "questions/datng.toml" in Tab().open(page, link).notices[0]


def test_a_copied_address_will_do_as_a_link():
    assert settings_in(" http://localhost:8501/dating?K=3&lang=zh&p = 1 ") == "k=3&p=1"


def test_a_change_shows_at_once_and_a_file_may_vanish(save, tmp_path):
    path, tab = save("steps/a.toml", STEP.format("mine")), Tab()
    tab.open("learn", "step=mine")
    save("steps/a.toml", STEP.format("mine").replace("看图", "再看一次"))
    assert text(tab.do(), "step-text") == "再看一次"
    path.unlink()
    assert tab.do().link.refused["step"] == "mine"

    save("tables/fruit.csv", EXAMPLES["tables/Fruit 2026.csv"])
    tab.open("your_data", "data=fruit")
    shutil.rmtree(tmp_path / "tables")
    assert tab.do().link.refused == {"data": "fruit"}


def test_tables_have_names_of_their_own_and_a_damaged_one_says_why(save):
    fruit = EXAMPLES["tables/Fruit 2026.csv"]
    save("tables/iris.csv", fruit)
    save("tables/水果（一）.txt", fruit.replace("apple", "苹果").encode("gbk"))
    save("tables/broken.xlsx", b"PK\3\4" + bytes(200))
    save("tables/~$broken.xlsx", b"lock")
    assert Tab().open("your_data").notices == []
    assert "/10 " in text(Tab().open("your_data", "data=iris-csv"), "error-rate")
    assert "苹果" in all_said(Tab().open("your_data", "data=水果-一"))
    tab = Tab()
    [notice] = tab.open("your_data", "data=broken").notices
    assert re.match(r"tables/broken.xlsx is left out: \w+", notice)
    assert text(tab.press("use-table", data="wine"), "error-rate")
