"""What happens once, when the server starts."""

import gc
import pkgutil
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import import_module
from threading import Condition, Thread

import cachetools
import streamlit as st
from streamlit import net_util

import knn_core
import knn_lab
from knn_lab import lesson
from knn_lab.class_file import news, store
from knn_lab.paths import LESSONS
from knn_lab.server import laptop, welcome
from knn_lab.work.turns import Task

SCRIPTS = ("knn_lab.__main__", "knn_lab.server.shell")  # to import one is to run it


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    stay_offline()
    laptop.write_any_text()
    laptop.allow_a_class()
    store.in_use = "--classroom" in sys.argv
    if store.in_use:
        open_class()
    Thread(target=get_ready, daemon=True).start()
    Thread(target=welcome.welcome, daemon=True).start()
    yield


def stay_offline() -> None:
    """To judge a request from another site, Streamlit asks outside hosts for its own addresses."""
    net_util.get_internal_ip = net_util.get_external_ip = lambda: None  # type: ignore[assignment]


def open_class() -> None:
    from knn_lab.classroom import joining
    from knn_lab.server.socket import tabs

    joining.own_urls = welcome.urls
    Thread(target=news.watch, args=[lambda: set(tabs.copy())], daemon=True).start()


def get_ready() -> None:
    """Meanwhile the server is already sending browsers their scripts."""
    prepare()
    Task(report_damaged_files, chore=True).start()
    if store.in_use:  # a whole class will come to the digits in the same moment
        from knn_lab.lessons.digits.scores import score_by_default

        Task(score_by_default, chore=True).start()


def report_damaged_files() -> None:
    from knn_core.datasets.book import digits_faults
    from knn_core.datasets.dating import dating_faults

    for fault in dating_faults() + digits_faults():
        print(fault, flush=True)


@cachetools.cached({}, condition=Condition())
def prepare() -> None:
    """Visitors wait here, so that a class that arrives together does not all do this at once."""
    gc.disable()  # imports make objects that stay, so searching them is wasted time
    try:
        import_everything()
    finally:
        gc.set_threshold(50_000)  # a view's nodes are gone by then, so they are never searched
        gc.freeze()  # the collector need never search the libraries' objects again
        gc.enable()
    from knn_core.datasets.dating import dating_sources, load_dating

    for source in dating_sources():
        load_dating(source)


def import_everything() -> None:
    """Threads that import a library together can find it half made."""
    for package in (knn_core, knn_lab):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if module.name not in SCRIPTS:
                import_module(module.name)
    for name in LESSONS:
        lesson.named(name)
