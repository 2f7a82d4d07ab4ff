"""What a student did happens once, to the thing they meant, and stays until they undo it."""

import io
import random
import re
import zipfile
from dataclasses import replace

import pytest

from knn_lab.board.i18n import LANGUAGES
from knn_lab.board.request import Action
from knn_lab.ui.export.textbook import COMMENTS, english
from knn_lab.work import cache, files
from tests.lessons.browserless import Tab
from tests.lessons.reading import text

TABLE = "height,weight,town,kind\n" + "".join(
    f"{i * 7 % 31}.5,{i * 11 % 17}.25,{'xyz'[i % 3]},{'ab'[i % 2]}\n" for i in range(40)
)
UNDO, CLOSE = {"name": "undo"}, {"name": "close-task"}
EDITS = {
    "movies": [
        *("tool=action", "tool=romance", "k=4", "x=50", {"name": "load", "data": "four"}),
        {"name": "map", "kind": "tap", "id": None, "x": 9, "y": 30},
        *({"name": "film", "kind": kind, "id": id} for kind in ("pick", "remove") for id in "014"),
        {"name": "start-task", "task": "tie"},
        {"name": "guess", "about": "tie", "option": "0"},
    ],
    "regression": [
        *("k=19", "k=2", "seed=3", "points=1-1_2-2_5-3", {"name": "reset"}),
        *({"name": "fit", "kind": "move", "id": id, "x": 3, "y": 4} for id in ("query", "0", "7")),
        {"name": "start-task", "task": "edge"},
    ],
    "choosing_k": [
        *("experiment=sealed", "experiment=sealed", "k=9", "seed=2", "noise=0.33"),
        *[{"name": "commit"}, {"name": "open"}] * 2,
    ],
    "your_data": [
        *("target=2", "scaling=none", "seed=5", "k=3", "flip=1"),
        *({"name": "use-table", "data": data} for data in ("iris", "wine", "yours")),
    ],
}


def action(name, edit):
    if isinstance(edit, dict):
        return Action(name, {}, edit, name)
    return Action(name, {"link": dict([edit.split("=")])}, None, name)


def restart(tab):
    tab.visitor.wait_only_for(set())
    files.forget(tab.visitor.token)
    cache.forget(tab.visitor.token)


def chosen(value):
    """Without the map's axes: /your-data picks them for the first model that it has time to fit."""
    if not isinstance(value, dict):
        return value
    return {key: chosen(each) for key, each in value.items() if key not in ("across", "up", "undo")}


def with_table(**settings):
    tab = Tab()
    tab.open("your_data")
    tab.upload("table", TABLE.encode())
    tab.set(**settings)
    return tab


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("lesson", EDITS)
def test_a_bad_link_ends_where_a_perfect_one_does(lesson, seed):
    luck = random.Random(seed)
    edits = luck.choices([*EDITS[lesson], UNDO, CLOSE], k=12)
    queue = [action(str(i), edit) for i, edit in enumerate(edits)]
    tab = with_table() if lesson == "your_data" else Tab()
    tab.open(lesson, tab.state["link"])
    start = tab.state
    for each in queue:
        tab.do(each)
    perfect, tab.state = tab.state, start

    while queue:
        count, confirmed = luck.randint(1, 5), tab.state
        if luck.random() < 0.25:
            restart(tab)
            cache.results.clear()
        tab.do(*map(replace, queue[:count]))
        if luck.random() < 0.3:  # the reply is lost, so the actions go again
            tab.state = confirmed
        else:
            del queue[:count]
    same = chosen if lesson == "your_data" else dict
    assert same(tab.state) == same(perfect)


@pytest.mark.parametrize(
    ("lesson", "query", "task"),
    [
        ("movies", "films=1-1-a_9-9-r_5-5-a&x=7", "tie"),
        ("regression", "points=1-1_2-2_5-3_7-7", "edge"),
        ("choosing_k", "seed=77&data=blobs", "memorise"),
        ("your_data", "data=wine&target=2", "row-number"),
    ],
)
def test_a_closed_question_gives_the_view_back(lesson, query, task):
    tab = Tab()
    tab.open(lesson, query)
    before = tab.state
    assert tab.press("start-task", task=task).hiding
    assert text(tab.press("guess", about=task, option="lower"), "outcome")
    tab.press("close-task")
    assert tab.state == before


def test_each_table_keeps_its_settings_whatever_is_pressed():
    tab = with_table(target="2", scaling="none")
    mine = tab.state["link"]
    assert tab.press("use-table", data="yours").link.values == mine
    assert "target" not in tab.press("use-table", data="iris").link.values
    tab.do(action("a", "seed=8"), action("b", {"name": "use-table", "data": "yours"}))
    assert tab.state["link"] == mine
    assert tab.press("start-task", task="many-neighbors").link.values["target"] == "2"
    tab.press("start-task", task="row-number")
    tab.press("guess", about="row-number", option="lower")  # the tables are offered only then
    assert tab.press("use-table", data="yours").link.values.items() >= mine.items()
    iris = tab.press("use-table", data="iris").link.values
    assert (iris["seed"], iris.get("flip")) == ("8", None)


@pytest.mark.parametrize("browser_has_it", [True, False])
def test_after_a_restart_the_table_comes_back_with_its_settings(browser_has_it):
    tab = with_table(target="2", tab="code")
    link = tab.state["link"]
    restart(tab)
    if not browser_has_it:
        tab.held.clear()
        assert "mine.csv" in text(tab.press("download-script"), "lost")
        assert tab.saved == []
        tab.upload("table", TABLE.encode())
    assert tab.press("download-script").link.values == link
    assert "28.5,10.25" in zipfile.ZipFile(io.BytesIO(tab.saved[-1].data)).read("data.csv").decode()


def test_undo_raises_the_k_that_an_edit_lowered():
    tab = Tab()
    before = tab.open("movies", "k=4").link.values
    assert tab.press("film", kind="remove", id="0").k == 3
    assert tab.press("undo").link.values == before


def test_undo_raises_a_k_that_was_lowered_only_after_slow_work(monkeypatch):
    tab = with_table(testing="split", k="30")
    before = tab.state["link"]
    monkeypatch.setattr("knn_lab.board.board.PATIENCE", 0)
    assert tab.set(test="50").k < 30
    assert tab.press("undo").link.values == before


def test_settings_go_with_the_table_to_choosing_k():
    tab = with_table(target="2")
    board = tab.open("choosing_k", "data=yours")
    [classes] = {
        key[2].data.classes
        for key in list(cache.results)
        if key[0] == tab.visitor.token and key[1].__name__ == "own_table"
    }
    assert sorted(classes) == ["x", "y", "z"]
    assert board.picture


def test_a_copied_link_knows_what_it_leaves_out(run):
    assert run("your_data").not_in_link == []
    assert "table" in with_table().do().not_in_link[0]
    assert run(
        "choosing_k", "experiment=sealed", [{"name": "commit"}, {"name": "open"}]
    ).not_in_link


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("lesson", "printed"), [("movies", "action"), ("regression", "3.0")])
def test_the_textbook_runs_as_shown(run, capsys, lesson, printed, lang):
    shown = text(run(lesson, "tab=code", lang=lang), "textbook")
    exec(shown, {})
    assert capsys.readouterr().out.strip() == printed
    assert {comment.isascii() for comment in re.findall("# (.*)", shown)} == {lang == "en"}


def test_the_textbooks_comments_are_those_that_are_translated():
    assert set(re.findall("# (.*)", english(True) + english(False))) == set(COMMENTS)
