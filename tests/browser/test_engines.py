"""Opening, dragging and drawing in Firefox, in WebKit, and in Chromium without newer built-ins."""

import pytest

from knn_lab.paths import URL_PATHS
from tests.browser import engines
from tests.browser.classes import running_class
from tests.browser.driving import PROJECTOR, Lab


@pytest.fixture(scope="module")
def firefox():
    with engines.running_firefox() as engine:
        yield engine


@pytest.fixture(scope="module")
def webkit():
    with engines.running_webkit() as engine:
        yield engine


@pytest.fixture(scope="module")
def old_chromium(chromium, server):
    with chromium.new_context(**PROJECTOR) as context:
        context.add_init_script(engines.REMOVE_NEWER_BUILT_INS)
        lab = Lab(context.new_page(), server.url)
        yield engines.Chromium(lab)
        assert lab.page.evaluate("[typeof [].keys().map, typeof navigation]") == ["undefined"] * 2
    assert lab.script_errors == []


@pytest.fixture(scope="module", params=["firefox", "webkit", "old_chromium"])
def browser(request):
    return request.getfixturevalue(request.param)


def test_the_view_follows_a_held_slider(browser, server):
    browser.open(f"{server.url}/dating")
    for slider, setting, last in [("k", "k", "50"), ("weights", "w", "4"), ("p", "p", "inf")]:
        assert browser.read("live-view", f"dataset.{setting}") != last
        browser.hold(*(browser.spot(f"slider-{slider}", across) for across in (0.3, 0.6, 1)))
        browser.wait_for("live-view", f"dataset.{setting}", last)
        browser.release()


def test_the_answer_follows_a_dragged_film(browser, server):
    browser.open(server.url)
    assert browser.read("prediction", "innerText") == "Action"
    x, y = browser.spot("handle-1")
    browser.hold(browser.spot("handle-new"), (x + 40, y))
    browser.wait_for("prediction", "innerText", "Romance")
    browser.release()


def test_the_pad_answers_during_the_stroke(browser, server):
    browser.open(f"{server.url}/digits")
    corners = [(0.25, 0.2), (0.5, 0.2), (0.75, 0.2), (0.6, 0.5), (0.45, 0.85)]
    browser.hold(*(browser.spot("digit-pad", *corner) for corner in corners))
    browser.wait_for("prediction", "innerText", "7")
    browser.release()


@pytest.mark.parametrize("engine", ["webkit", "old_chromium"])
def test_the_other_lessons_open(request, server, engine):
    browser = request.getfixturevalue(engine)
    for path in sorted(set(URL_PATHS) - {"/", "/dating", "/digits", "/class"}):
        browser.open(server.url + path)
        assert browser.read("live-view", "querySelector('.picture').childElementCount"), path
        assert browser.read("opening", "offsetHeight") == 0, path


def test_a_student_joins_a_class(browser, data_folder):
    with running_class(data_folder) as app:
        browser.open(f"{app.url}/class")
        assert browser.read("alias", "innerText")
        assert browser.read("live-view", "querySelector('.picture').childElementCount")
