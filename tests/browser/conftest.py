import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import PHONE, PROJECTOR, Lab
from tests.browser.programs import need
from tests.browser.server import running_app

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium():
    path = need("Chromium", "chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
    with sync_playwright() as playwright:
        mapped = "--host-resolver-rules=MAP classroom.test 127.0.0.1"
        browser = playwright.chromium.launch(executable_path=path, args=[mapped])
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The app as it is after a fresh install."""
    with running_app(tmp_path_factory.mktemp("no-data")) as app:
        yield app


@pytest.fixture(scope="session")
def book_server(tmp_path_factory, public_data):
    """The app with the book's files installed."""
    folder = tmp_path_factory.mktemp("book-data")
    for name in ("datingTestSet.txt", "digits.zip"):
        shutil.copy(public_data / "book" / name, folder)
    with running_app(folder) as app:
        yield app


@pytest.fixture
def visit(chromium, server):
    """visit("/dating?k=3") gives a new visitor's `Lab`, once its first picture is painted."""
    labs = []

    def open_lab(path, on=server, phone=False, **options):
        context = chromium.new_context(**(PHONE if phone else PROJECTOR) | options)
        labs.append(Lab(context.new_page(), on if isinstance(on, str) else on.url))
        return labs[-1].open(path)

    yield open_lab
    for lab in labs:
        lab.page.context.close()
    for lab in labs:
        assert lab.script_errors == []
        assert lab.outside_requests == []
