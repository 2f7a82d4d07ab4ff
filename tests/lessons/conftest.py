"""Runs lessons without a server or a browser."""

import io
import runpy
import zipfile
from urllib.parse import parse_qsl

import pytest

from knn_lab import lesson
from knn_lab.board import Board
from knn_lab.board.i18n import language
from knn_lab.board.wire import encode
from knn_lab.paths import PAGES
from knn_lab.ui import questions as tasks
from knn_lab.ui.views.parameters import parameter_tab
from knn_lab.work.cache import SHARED, store


@pytest.fixture
def run(monkeypatch):
    """run("dating", "k=3") gives the finished board. Errors are raised, not shown."""

    def run_lesson(name, query="", events=(), own=None, lang="en"):
        shown = []
        monkeypatch.setattr(lesson, "show", lambda _, function: shown.append(function))
        runpy.run_path(str(PAGES / f"{name}.py"), run_name="__main__")
        language.set(lang)
        link = dict(parse_qsl(query)) if isinstance(query, str) else query
        while True:
            store.set(SHARED)
            board = Board(name, link, own, events)
            with tasks.guess_first(board, shown[0]):
                shown[0](board)
            parameter_tab(board)
            encode({"nodes": lesson.regions(board)})
            if not board.pending and not board.pending_aside:
                return board

    yield run_lesson
    language.set("en")


@pytest.fixture
def download_and_run(run, tmp_path, capsys):
    def printed(lesson, query, own=None):
        board = run(lesson, f"{query}&tab=code", [{"name": "download-script"}], own)
        assert board.link.refused == {}
        zipfile.ZipFile(io.BytesIO(board.download["data"].tobytes())).extractall(tmp_path)
        runpy.run_path(str(tmp_path / "knn.py"))
        return board, dict(line.split(": ", 1) for line in capsys.readouterr().out.splitlines())

    return printed
