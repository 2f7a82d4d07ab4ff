"""Each kind of view downloads as a valid notebook that runs alone and gives the figure."""

import html
import io
import re
import zipfile

import nbformat
import plotly.graph_objects as go
import pytest

from knn_lab.lessons.dating.names import rating_names
from knn_lab.ui.export import archive, notebook
from tests.lessons.browserless import Tab
from tests.lessons.reading import text

DOWNLOAD = [{"name": "download-notebook"}]


@pytest.fixture
def run_notebook(tmp_path, monkeypatch, capsys):
    """Gives the board, what the cells print and the names that they define."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(go.Figure, "show", go.Figure.to_json)

    def run(lesson, query, tab=None):
        tab = tab or Tab()
        board = tab.open(lesson, f"{query}&tab=code", events=DOWNLOAD)
        assert (board.link.refused, board.notices) == ({}, [])
        [saved] = tab.saved
        book, names = nbformat.reads(saved.data.decode(), as_version=4), {}
        nbformat.validate(book)
        for cell in book.cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
        names["markdown"] = "".join(c.source for c in book.cells if c.cell_type == "markdown")
        assert names["figure"].data and "k_nearest" in names and "model" in names
        lines = capsys.readouterr().out.splitlines()
        return board, dict(line.split(": ", 1) for line in lines), names

    return run


@pytest.mark.parametrize(
    ("lesson", "query", "label", "test_id"),
    [
        ("movies", "x=3&y=95&w=2", "Prediction", "prediction"),
        ("dating", "k=9&w=2.5&p=1.3&scaling=zscore", "Error rate", "error-rate"),
        ("digits", "view=raw&k=4", "Error rate", "error-rate"),
        ("choosing_k", "k=7", "Error rate", "error-rate"),
        ("choosing_k", "experiment=grid", "Error rate", "error-rate"),
        ("choosing_k", "experiment=sealed", "Error rate", "error-rate"),
        ("limits", "experiment=noise", "Error rate", "error-rate"),
        ("regression", "x=10&w=1", "Prediction", "prediction"),
        ("regression", "experiment=table", "Root mean square error", "error-rate"),
        ("search", "", "Distances computed", "computed"),
        ("your_data", "data=wine", "Error rate", "error-rate"),
    ],
)
def test_the_notebook_prints_the_figure_on_screen(run_notebook, lesson, query, label, test_id):
    board, printed, _ = run_notebook(lesson, query)
    if test_id == "computed":
        assert int(printed[label]) == board.facts["computed"].value
    else:
        assert printed[label] == text(board, test_id)


def test_luck_charts_all_its_splits(run_notebook):
    board, printed, names = run_notebook("choosing_k", "experiment=luck&k=4")
    assert f"The mean is {printed['Mean of all splits']}," in text(board, "all-splits")
    assert sum(names["figure"].data[0].y) == 200


def test_a_race_charts_the_count_on_screen(run_notebook):
    board, _, names = run_notebook("search", "experiment=rows")
    [bars] = names["figure"].data
    counts = dict(zip(bars.x, bars.y, strict=True))
    assert counts["KDTree"] == pytest.approx(board.facts["computed"].value)


def test_its_words_are_in_the_pages_language(run_notebook, run):
    board, printed, names = run_notebook("dating", "k=4", Tab("zh"))
    assert printed["错误率"] == text(board, "error-rate")
    assert set(names["frame"]["类别"]) == set(rating_names())
    for words in [*printed, *names["frame"], names["figure"].layout.xaxis.title.text]:
        assert re.search("[一-鿿]", words), words


def test_users_names_stay_text(run_notebook):
    columns, classes = ["<b>a</b> %{x}", "'''\\ {up} $x$"], ["<a href=x>1</a>", "![](x) &lt;"]
    rows = [f"{i % 2 * 9 + i % 7},{i * 7 % 11},{classes[i % 2]}" for i in range(60)]
    tab = Tab()
    tab.open("your_data")
    tab.upload("table", "\n".join([",".join([*columns, "kind"]), *rows]).encode())
    _, _, names = run_notebook("your_data", "data=yours", tab)
    assert list(names["frame"])[1:] == columns
    assert set(names["frame"]["Class"]) == set(classes)
    layout, traces = names["figure"].layout, names["figure"].data
    drawn = [layout.xaxis.title.text, layout.yaxis.title.text, traces[0].name, traces[1].name]
    assert {html.unescape(name) for name in drawn} == {*columns, *classes}
    assert not set("<%$") & set("".join(drawn))
    assert not any(name in names["markdown"] for name in columns + classes)


def test_too_much_data_is_refused_and_the_page_stays(monkeypatch):
    monkeypatch.setattr(notebook, "MOST_MEGABYTES", 0)
    tab = Tab()
    board = tab.open("dating", "k=13&seed=77&tab=code", events=DOWNLOAD)
    assert "at most 0 MB" in board.notices[0]
    assert tab.saved == [] and text(board, "textbook")


def test_the_script_runs_when_pasted_beside_its_data(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(archive, "PIECE_CELLS", 100)  # the file is written in many pieces
    monkeypatch.chdir(tmp_path)
    tab = Tab()
    query = "experiment=luck&seed=78&tab=code"
    board = tab.open("choosing_k", query, events=[{"name": "download-script"}])
    zipfile.ZipFile(io.BytesIO(tab.saved[0].data)).extractall()
    exec((tmp_path / "knn.py").read_text("utf-8"), {})
    assert f"Error rate: {text(board, 'error-rate')}" in capsys.readouterr().out
