"""Runs lessons without a server or a browser."""

import io
import runpy
import zipfile

import pytest

from knn_lab.board.i18n import language
from tests.lessons.browserless import Tab


@pytest.fixture
def run():
    """run("dating", "k=3") gives a new tab's finished board. Errors are raised, not shown."""

    def run_lesson(name, query="", events=(), own=None, lang="en", kept=None):
        return Tab(lang, kept).open(name, query, own, events)

    yield run_lesson
    language.set("en")


@pytest.fixture
def download_and_run(run, tmp_path, capsys):
    def printed(lesson, query, kept=None, tab=None):
        tab = tab or Tab(kept=kept)
        board = tab.open(lesson, f"{query}&tab=code", events=[{"name": "download-script"}])
        assert board.link.refused == {}
        zipfile.ZipFile(io.BytesIO(tab.saved[-1].data)).extractall(tmp_path)
        runpy.run_path(str(tmp_path / "knn.py"))
        return board, dict(line.split(": ", 1) for line in capsys.readouterr().out.splitlines())

    return printed
