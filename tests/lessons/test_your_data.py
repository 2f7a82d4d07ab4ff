import gc
import io
import weakref
from contextvars import copy_context
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings, strategies

from knn_core.tables.examples import EXAMPLES
from knn_lab.board.i18n import language
from knn_lab.lessons.your_data.handover import offered_table
from knn_lab.work import cache
from tests.data.look_alikes import simulate
from tests.lessons.browserless import Tab
from tests.lessons.reading import everything, text

CASES = Path(__file__).parents[1] / "data" / "choices"
LABELS = [">50K", "$x$", "<b>", "=1+1", 'say "hi"', "two\nlines\nraise SystemExit"]


@pytest.fixture
def tab():
    return Tab()


@pytest.fixture
def run(tab):
    """Every link opens in one tab, which keeps its table."""

    def open_link(name, query="", events=(), own=None, lang="en"):
        tab.lang = lang
        return tab.open(name, query, own, events)

    open_link.tab = tab
    yield open_link
    language.set("en")


def upload(run, frame, query=""):
    data = frame if isinstance(frame, bytes) else frame.to_csv(index=False).encode()
    run("your_data", query)
    return run.tab.upload("table", data)


def survey(rows):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(rows, 3)), columns=["'''", "a\\", "{pay}"])
    frame.insert(0, "town", random.choice(["Leeds", "=York", "Hull"], rows))
    frame.loc[::7, "'''"] = frame.loc[::9, "town"] = None
    return frame.assign(label=np.resize(LABELS, rows))


def words(board):
    return " ".join(node for node in everything(board) if isinstance(node, str))


@pytest.mark.parametrize("name", EXAMPLES)
def test_the_language_changes_no_result(run, name):
    links = [f"data={name}&k={k}&scaling=none" for k in (2, 4, 6)]
    english, chinese = (
        [run("your_data", link, lang=lang).facts for link in links] for lang in ("en", "zh")
    )
    for ours, theirs in zip(english, chinese, strict=True):
        assert [fact.value for fact in ours.values()] == [fact.value for fact in theirs.values()]


@pytest.mark.parametrize(
    ("rows", "query"),
    [
        (120, "k=7"),
        (120, "w=1.5&p=3&scaling=zscore&seed=4&test=30"),
        (120, "target=3&scaling=none&missing=drop&w=1"),
        (120, "flip=0.1"),
        (20, "k=4&p=1"),
        (20, "target=3&flip=4"),
    ],
)
def test_the_script_prints_the_error_on_screen(run, download_and_run, rows, query):
    upload(run, survey(rows))
    board, printed = download_and_run("your_data", f"data=yours&{query}", tab=run.tab)
    assert (next(iter(printed.values())), board.notices) == (text(board, "error-rate"), [])


@pytest.mark.parametrize("query", ["", "seed=3&k=4", "testing=leave_one_out&seed=1"])
@pytest.mark.parametrize("name", ["survey.csv", "sorted_ties.csv"])
def test_the_script_settles_equal_distances_as_the_page_does(run, download_and_run, name, query):
    upload(run, (CASES / name).read_bytes())
    board, printed = download_and_run("your_data", f"data=yours&{query}", tab=run.tab)
    assert next(iter(printed.values())) == text(board, "error-rate")


def test_what_comes_of_an_upload_is_its_owners_alone_and_goes_with_them(run, tab):
    run("your_data")
    before = set(cache.results)
    board = tab.upload("table", survey(120).to_csv(index=False).encode())
    for name in ("why", "mistakes", "new", "code"):
        board = tab.set(tab=name)
    assert all(
        value[0].isdigit() or value in ("yours", "code") for value in board.link.values.values()
    )
    tab.open("choosing_k", "data=yours")
    made = set(cache.results) - before
    assert {"search_window", "usable_table", "own_table"} <= {key[1].__name__ for key in made}
    assert {key[0] for key in made} == {tab.visitor.token}

    stranger = Tab()
    stranger.state = tab.state  # even one who knows the file's name
    assert not stranger.open("your_data", "data=yours").picture

    kinds = ("search_window", "usable_table", "evaluate")
    inputs = [weakref.ref(key[2]) for key in made if key[1].__name__ in kinds]
    del made, board
    tab.held.clear()
    tab.press("forget-me")
    gc.collect()
    assert not [key for key in cache.results if key[0] == tab.visitor.token and key not in before]
    assert [each() for each in inputs] == [None] * len(inputs)


def test_a_bad_file_leaves_the_table_and_its_settings(run):
    upload(run, survey(120))
    before = run("your_data", "data=yours&k=9&flip=1&scaling=zscore")
    after = upload(run, b"%PDF-1.7", before.link.values)
    assert "mine.csv was not used. This is a PDF" in text(after, "refusal")
    assert (after.link.values, after.facts) == (before.link.values, before.facts)


def test_a_setting_that_leaves_no_feature_is_taken_back(run):
    before = run("your_data", "flip=1.2.3&scaling=zscore")
    after = run("your_data", before.link.values | {"flip": "1.2.3.4"}, own=before.own)
    assert "No column is left" in after.notices[0]
    assert (after.link.values, after.facts) == (before.link.values, before.facts)


def test_a_doubt_is_shown_until_it_is_settled(run):
    board = upload(run, b"pay\tkind\n1,234\tx\n5,678\ty\n2,345\tx\n4,321\ty\n")
    assert "grouping thousands" in text(board, "doubts")
    settled = words(run("your_data", "data=yours&decimal=comma"))
    assert "1.234" in settled
    assert "grouping thousands" not in settled


def test_a_typed_row_and_the_same_row_in_a_file_get_one_answer(run):
    upload(run, survey(120))
    link = "data=yours&tab=new&target=3&flip=4&k=7&w=1"
    typed = run("your_data", f"{link}&x0=0&x1=0.25&x2=-1")
    run("your_data", link)
    run.tab.upload("rows", b"a\\,town,'''\n-1,=york,0.25\n")
    run.tab.press("download-predictions")
    saved = pd.read_csv(io.BytesIO(run.tab.saved[-1].data))
    assert saved["town"].tolist() == ["'=york"]
    assert saved.iloc[0, -1] == pytest.approx(typed.facts["prediction"].value)


def test_choosing_k_gets_the_complete_rows(run):
    frame = survey(120)
    offered, _ = copy_context().run(offered_table, upload(run, frame))
    assert offered.data.features.shape == (len(frame.dropna()), 6)
    assert f"{len(frame.dropna())} complete rows of 120" in words(run("choosing_k", "data=yours"))


def test_a_large_table_goes_through_the_queue_and_is_drawn_as_a_sample(run, monkeypatch):
    frame = survey(2_500)
    at_once = upload(run, frame)
    monkeypatch.setattr("knn_lab.board.board.PATIENCE", 0)
    queued = upload(run, frame)
    assert queued.facts == at_once.facts
    assert "of the 2,000 training rows" in words(queued)


@pytest.mark.parametrize(
    "data",
    [
        b"size,kind\n1.5,a\n2.5,b\n3.5,a\n",
        b"day,sales\n1,5.5\n2,6.5\n3,8.5\n4,9.25\n",
        b"sky,play\nsun,no\nrain,yes\nsun,no\nfog,yes\nsun,yes\nrain,yes\n",
        b"sky,wind,play\nsun,yes,no\nrain,no,yes\nsun,no,no\nsun,yes,yes\nsun,no,yes\n",
        b"a,b,kind\n1.5,?,x\n1.5,2,y\n1.5,3,x\n2.5,?,z\n",
        b"time,mass,kind\n1700000001.5,1e-30,x\n1700000002.5,3e-30,y\n1700000007.5,2e-30,x\n",
        b"a,b,kind\n1e90,1.5,x\n-1e90,2.5,y\n5,0.5,x\n",
    ],
)
@pytest.mark.parametrize("query", ["", "scaling=none&p=10&w=4", "testing=split&row=9"])
def test_odd_little_tables_show_every_tab(run, data, query):
    upload(run, data)
    for tab in ("table", "why", "mistakes", "new"):
        board = run("your_data", f"data=yours&tab={tab}&{query}")
        assert text(board, "prediction")
        assert board.notices == []


KEYS = "target flip text header separator encoding decimal sheet kind3 missing repeats testing row"
VALUES = ["0", "1", "3", "0.3", "-1", "1e99", "nan", "drop", "comma", "tab", "utf_16", "split"]


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    strategies.dictionaries(
        strategies.sampled_from([*KEYS.split(), "across", "up", "x0", "x1", "typed_over"]),
        strategies.sampled_from([*VALUES, "classification"]),
        max_size=5,
    )
)
def test_any_link_gives_an_answer(run, link):
    upload(run, survey(30))
    assert text(run("your_data", link | {"data": "yours", "tab": "new"}), "prediction")


def click(run, board, test_id):
    nodes = (node for node in everything(board) if isinstance(node, dict))
    button = next(node for node in nodes if node["attributes"].get("data-testid") == test_id)
    link = board.link.values | button["attributes"]["click"]["set"]
    return run("your_data", link, own=board.own)


def test_a_clean_table_has_nothing_said_about_it(run):
    said = words(upload(run, simulate("diabetes")[0]))
    assert not any(word in said for word in ("guess.", "Left out:", "Copies", "column alone"))


def test_copies_and_left_out_columns_are_said_and_can_be_brought_back(run):
    board = upload(run, pd.read_csv(CASES / "copied_rows.csv").reset_index(names="id"))
    assert "id (row numbers)" in text(board, "changes")
    assert "not counted: 200" in text(board, "changes")
    assert "/20 " in text(board, "error-rate")
    board = click(run, click(run, board, "undo-copies"), "bring-0")
    assert "/60 " in text(board, "error-rate")
    assert text(board, "changes").startswith("Copies of other rows, which make the error too low")


def test_a_guessed_target_is_asked_about_until_one_is_picked(run):
    board = upload(run, (CASES / "text_first_count_target_last.data").read_bytes())
    assert "“#4”" in text(board, "target-doubt")
    board = click(run, board, "predict-0")
    assert text(board, "prediction") in "IFM"
    assert "That is a guess" not in words(board)


def test_a_leak_is_questioned_beside_the_error(run):
    board = upload(run, (CASES / "sign_leak.csv").read_bytes())
    assert "alone: change" in text(board, "leak")
    honest = click(run, board, "leave-out-leak")
    assert "column alone" not in words(honest)
    assert honest.facts["error"].value > 5 * board.facts["error"].value


def test_settings_follow_a_columns_name_to_another_sheet(run):
    frame, file = simulate("drug")[0], io.BytesIO()
    with pd.ExcelWriter(file) as book:
        frame.to_excel(book, sheet_name="all", index=False)
        frame.iloc[:90, ::-1].to_excel(book, sheet_name="some", index=False)
    upload(run, file.getvalue())
    before = run("your_data", "data=yours&target=0&kind0=regression&flip=1&across=4&up=2.1")
    after = run("your_data", before.link.values | {"sheet": "1"}, own=before.own)
    moved = {"target": "5", "kind5": "regression", "flip": "4", "across": "1", "up": "3.1"}
    assert moved.items() <= after.link.values.items()
    back = run("your_data", before.link.values, own=after.own)
    assert back.link.values == before.link.values
