"""KNN Lab beside the baseline app, in Chromium: python -m benchmarks.browser"""

import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.stopwatch import (
    SETTLED,
    book_data,
    chromium,
    input_to_picture,
    new_visitor,
)
from benchmarks.timing import print_table
from tests.browser.driving import Lab
from tests.browser.server import running_app

BASELINE = {
    "command": (sys.executable, "-m", "streamlit", "run", "app.py"),
    "cwd": Path(__file__).with_name("baseline"),
}
BASELINE_TITLE = "document.querySelector('.gtitle')?.textContent"
BASELINE_MAP = "document.querySelector('.st-key-main .hm image')?.getAttribute('href')"
STEPS = 7
REST_MS, FRAME_MS = 300, 1000 / 60


def our_steps(lab: Lab, slider: str, steps: int = STEPS) -> float:
    """Each step goes to a value that no visitor has asked for."""
    times = []
    for step in range(steps):
        times.append(input_to_picture(lab.page, partial(lab[slider].press, "ArrowRight")))
        # Equal rests would put every press at the same point of a frame.
        lab.page.wait_for_timeout(REST_MS + FRAME_MS * step / steps)
    return median(times)


def baseline_steps(page: Page, url: str, slider: int, keys: list[str]) -> float:
    page.goto(url)
    page.wait_for_function(BASELINE_TITLE)
    watched = BASELINE_MAP if slider == 1 else BASELINE_TITLE  # the title omits the weights
    times = []
    for key in keys:
        page.wait_for_timeout(2 * REST_MS)
        page.evaluate(f"window.before = {watched}")
        press = partial(page.get_by_role("slider").nth(slider).press, key)
        times.append(input_to_picture(page, press, f"({watched} ?? before) !== before"))
    return median(times)


def pen_up(lab: Lab) -> float:
    """The stroke's last part comes with the lift, so the answer cannot be ready beforehand."""
    times = []
    for step in range(STEPS):
        lab.hold(lab.spot("digit-pad", 0.2 + step / 50, 0.2), lab.spot("digit-pad", 0.75, 0.2))
        end = lab.spot("digit-pad", 0.45, 0.85)
        lab.settle()

        def finish(end: tuple[float, float] = end) -> None:
            lab.page.mouse.move(*end)
            lab.page.mouse.up()

        times.append(input_to_picture(lab.page, finish, start="pointerup"))
        lab.click("clear-pad")
    return median(times)


def steps(browser: Browser, ours: str, theirs: str) -> Iterator[tuple[str, float, float]]:
    lab, page = Lab(new_visitor(browser), ours), new_visitor(browser)
    right, there_and_back = ["ArrowRight"] * STEPS, ["ArrowRight", "ArrowLeft"] * 3
    for name, slider, place, keys in [
        ("k", "slider-k", 0, right),
        ("p", "slider-p", 2, right),
        ("weights", "slider-weights", 1, there_and_back),
    ]:
        baseline = baseline_steps(page, theirs, place, keys)
        yield f"Dating: a step of {name}", our_steps(lab.open("/dating"), slider), baseline

    digits = f"{theirs}/?page=digits"
    k_step = baseline_steps(page, digits, 0, right)
    p_step = baseline_steps(page, digits, 2, right[:3])
    lab.open("/digits")
    yield "Digits: pen-up to answer, beside a step of k", pen_up(lab), k_step
    lab.hold(lab.spot("digit-pad", 0.5, 0.2), lab.spot("digit-pad", 0.5, 0.8))
    yield "Digits: a step of k", our_steps(lab.release(), "slider-k"), k_step
    yield "Digits: a step of p, with the test error", our_steps(lab, "slider-p"), p_step


def first_pictures(browser: Browser, data: Path, ours: bool) -> tuple[float, float]:
    """Milliseconds to the dating map: from the command, and then for a new visitor."""
    path, drawn = ("/dating", SETTLED) if ours else ("/", BASELINE_MAP)

    def first_picture(page: Page, url: str, since: float) -> float:
        page.goto(url + path, wait_until="commit")
        page.wait_for_function(drawn)
        elapsed = 1000 * (time.perf_counter() - since)
        page.context.close()
        return elapsed

    page, start = new_visitor(browser), time.perf_counter()
    with running_app(data, **({} if ours else BASELINE)) as app:
        from_command = first_picture(page, app.url, start)
        visits = [
            first_picture(new_visitor(browser), app.url, time.perf_counter()) for _ in range(3)
        ]
    return from_command, median(visits)


COUNT_PICTURES = """() => {
  window.pictures = 0;
  const board = document.querySelector('[data-testid=live-view]');
  new MutationObserver(() => pictures++).observe(board, { attributeFilter: ['data-k'] });
}"""


def pictures_a_second(lab: Lab, target: str) -> tuple[float, str]:
    """Drag over values not yet computed, to a new one every 60th of a second."""
    if target.startswith("slider"):
        (left, y), (right, _) = lab.spot(target, 0.02), lab.spot(target, 0.98)
        moves = lab[target].evaluate("({ min, max, step }) => Math.round((max - min) / step)")
    else:
        left, y = lab.spot(target)
        right, moves = left + 300, 50
    lab.hold((left, y))
    lab.settle().page.evaluate(COUNT_PICTURES)
    lab.page.evaluate("window.values = 0; addEventListener('input', () => values++)")
    start = time.perf_counter()
    for move in range(1, moves + 1):
        lab.page.mouse.move(left + (right - left) * move / moves, y)
        time.sleep(max(0, move / 60 - (time.perf_counter() - start)))
    seconds = time.perf_counter() - start
    pictures, values = lab.page.evaluate("[pictures, values]")
    lab.release()
    return pictures / seconds, f"{pictures} of {values}" if values else ""


def main() -> None:
    with book_data() as data, chromium() as browser:
        starts = [[first_pictures(browser, data, ours) for ours in (True, False)] for _ in range(3)]
        cold, warm = ([median(run[app][i] for run in starts) for app in (0, 1)] for i in (0, 1))
        rows = [
            ("From the command to the first picture", cold[0], cold[1]),
            ("A new visitor's first picture", warm[0], warm[1]),
        ]
        with running_app(data) as ours, running_app(data, **BASELINE) as theirs:
            rows += steps(browser, ours.url, theirs.url)
            print_table(
                ["Work", "KNN Lab, ms", "Baseline, ms", "Sooner by"],
                [(work, f"{a:,.0f}", f"{b:,.0f}", f"{b / a:.1f}×") for work, a, b in rows],
            )
            lab = Lab(new_visitor(browser), ours.url)
            drags = {
                "Dating: k": ("/dating?seed=71", "slider-k"),
                "Dating: weights": ("/dating?seed=72", "slider-weights"),
                "Dating: p": ("/dating?seed=73", "slider-p"),
                "Dating: the person": ("/dating?seed=74", "handle-person"),
                "Movies: a known film, among 60": ("/?data=generated", "handle-1"),
                "Digits: p": ("/digits?p=1", "slider-p"),
            }
            rates = (pictures_a_second(lab.open(path), target) for path, target in drags.values())
            print_table(
                ["Dragging", "Pictures a second", "Pictures for the values passed"],
                ((name, f"{rate:.0f}", of) for name, (rate, of) in zip(drags, rates, strict=True)),
            )


if __name__ == "__main__":
    main()
