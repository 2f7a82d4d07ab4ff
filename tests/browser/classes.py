"""A server with a class, and its teacher's link."""

import sqlite3
import sys
from contextlib import closing, contextmanager

from tests.browser.server import running_app

CLASSROOM = (sys.executable, "-m", "knn_lab", "--classroom")  # running_app keeps it on loopback


@contextmanager
def running_class(data_folder, *flags, port=None):
    with running_app(data_folder, *flags, port=port, command=CLASSROOM) as app:
        yield app


def teachers_path(data_folder):
    with closing(sqlite3.connect(data_folder / "classes.sqlite3")) as file:
        return "/class?key=" + file.execute("SELECT key FROM teacher").fetchone()[0]
