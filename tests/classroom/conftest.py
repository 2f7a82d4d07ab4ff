import pytest

from knn_lab.class_file import store
from knn_lab.classroom import seat
from tests.lessons.browserless import Tab


class Classroom:
    """Opens tabs on /class, as `--classroom` would serve it."""

    def __init__(self, path):
        self.path = path

    def teacher(self, query="", lang="en"):
        tab = Tab(lang)
        tab.visitor.key = store.teachers_key()
        tab.open("class", query)
        return tab

    def student(self, query="", lang="en"):
        tab = Tab(lang)
        tab.open("class", query)
        return tab


@pytest.fixture
def room(tmp_path, monkeypatch):
    """An empty class, in a file of its own."""
    monkeypatch.setattr(store, "in_use", True)
    monkeypatch.setattr(store, "connection", None)
    monkeypatch.setattr(store, "data_folder", lambda: tmp_path)
    seat.recent.clear()
    yield Classroom(tmp_path / store.FILE_NAME)
    if store.connection:
        store.connection.close()
