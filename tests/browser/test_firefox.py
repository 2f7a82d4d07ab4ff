"""Dragging and drawing in a stock Firefox, which Playwright cannot drive."""

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import NoSuchElementException
from marionette_driver.marionette import Marionette

from tests.browser.programs import need
from tests.browser.server import free_port


class Firefox:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def __getitem__(self, test_id):
        return self.driver.find_element(By.CSS_SELECTOR, f'[data-testid="{test_id}"]')

    def until(self, condition):
        Wait(self.driver, 60, ignored_exceptions=NoSuchElementException).until(
            lambda _: condition()
        )

    def open(self, path):
        self.driver.navigate(self.url + path)
        self.until(lambda: self["live-view"].get_attribute("data-settled") == "true")

    def spot(self, test_id, across=0.5, down=0.5):
        box = self[test_id].rect
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def hold(self, first, *rest):
        moves = self.driver.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        moves.pointer_move(*first).pointer_down()
        for spot in rest:
            moves.pointer_move(*spot, duration=100)
        moves.perform()


@pytest.fixture(scope="module")
def driver():
    program = need("Firefox", "firefox-esr", "firefox")
    driver = Marionette(bin=program, port=free_port(), headless=True, gecko_log="-")
    driver.start_session()
    driver.set_window_rect(width=1366, height=900)
    yield driver
    driver.cleanup()


@pytest.fixture
def firefox(driver, server):
    yield Firefox(driver, server.url)
    driver.actions.release()


@pytest.mark.parametrize(
    ("slider", "setting", "last"),
    [("slider-k", "k", "50"), ("slider-weights", "w", "4"), ("slider-p", "p", "inf")],
)
def test_the_view_follows_a_held_slider(firefox, slider, setting, last):
    firefox.open("/dating")
    assert firefox["live-view"].get_attribute(f"data-{setting}") != last
    firefox.hold(firefox.spot(slider, 0.3), firefox.spot(slider, 0.6), firefox.spot(slider, 1))
    firefox.until(lambda: firefox["live-view"].get_attribute(f"data-{setting}") == last)


def test_the_answer_follows_a_dragged_film(firefox):
    firefox.open("/")
    assert firefox["prediction"].text == "Action"
    x, y = firefox.spot("handle-1")
    firefox.hold(firefox.spot("handle-new"), (x + 40, y))
    firefox.until(lambda: firefox["prediction"].text == "Romance")


def test_the_pad_answers_during_the_stroke(firefox):
    firefox.open("/digits")
    corners = [(0.25, 0.2), (0.5, 0.2), (0.75, 0.2), (0.6, 0.5), (0.45, 0.85)]
    firefox.hold(*(firefox.spot("digit-pad", *corner) for corner in corners))
    firefox.until(lambda: firefox["prediction"].text == "7")
