"""What Chromium sends to the server while a student works. The first message opens the page."""

from collections.abc import Callable

from playwright.sync_api import Browser

from benchmarks.browser import BASELINE_TITLE
from benchmarks.stopwatch import new_visitor
from tests.browser.driving import Lab

ROUNDS = 10
SEVEN_AND_BAR = [
    [(0.25, 0.2), (0.5, 0.2), (0.75, 0.2), (0.6, 0.5), (0.45, 0.85)],
    [(0.4, 0.5), (0.75, 0.5)],
]


def record(browser: Browser, url: str, work: Callable[[Lab], None]) -> list[bytes]:
    sent: list[bytes] = []
    page = new_visitor(browser)
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    work(Lab(page, url))
    page.context.close()
    return sent


def sliding(lab: Lab) -> None:
    """Weights and p. A step of k sends nothing, so it would only flatter the figures."""
    lab.open("/dating")
    for slider in ["slider-weights", "slider-p"] * ROUNDS:
        lab[slider].press("ArrowRight")
        lab.settle()


def sliding_the_baseline(lab: Lab) -> None:
    lab.page.goto(lab.url)
    lab.page.wait_for_function(BASELINE_TITLE)
    for turn in range(ROUNDS):
        for slider, key in [(1, "ArrowLeft" if turn % 2 else "ArrowRight"), (2, "ArrowRight")]:
            lab.page.get_by_role("slider").nth(slider).press(key)
            lab.page.wait_for_timeout(400)  # the slider reports 200 ms after the last key


def dragging(lab: Lab) -> None:
    x, y = lab.open("/dating").spot("handle-person")
    lab.hold((x, y), *((x + 30 * step, y - 60 * (step % 2)) for step in range(1, ROUNDS)))
    lab.release()


def drawing(lab: Lab) -> None:
    lab.open("/digits")
    for stroke in SEVEN_AND_BAR:
        lab.hold(*(lab.spot("digit-pad", *point) for point in stroke))
        lab.release()
