"""Every control on every lab page, in Chromium: python -m benchmarks.controls [--all] [PATH ...]"""

import argparse
from collections.abc import Iterator
from functools import partial
from statistics import median

from playwright.sync_api import Browser

from benchmarks.slow_work import generated_table
from benchmarks.stopwatch import book_data, chromium, input_to_picture, new_visitor
from benchmarks.timing import print_table
from knn_lab.paths import LABS, url_path
from tests.browser.driving import Lab
from tests.browser.server import running_app

LARGER = [f"/choosing-k?data={data}" for data in ("book", "book_digits")]
UPLOADS = {f"{rows:,} + {new:,} rows": (rows, new) for rows, new in [(2000, 400), (10**5, 20_000)]}
KEYS = {
    "input[type=range]": "ArrowRight",
    "input[type=number]": "ArrowUp",
    ".handle.main": "ArrowRight",
}
NEAR_END = "({ type, value, max, step }) => type === 'range' && max - value < 2.5 * step"
BUTTONS = (
    ".controls [aria-pressed=false], .tabs [aria-expanded=false],"
    ".controls button:not([aria-pressed], .upload *):enabled, [data-testid^=view-]"
)
MAIN = ("slider-k", "slider-weights", "slider-p")


def test_ids(lab: Lab, selector: str) -> list[str]:
    found = lab["live-view"].locator(selector).filter(visible=True)
    names = found.evaluate_all("all => all.map(one => one.dataset.testid)")
    return list(dict.fromkeys(filter(None, names)))


def time_steps(lab: Lab) -> dict[str, float]:
    times = {}
    for selector, key in KEYS.items():
        for name in test_ids(lab, selector):
            control = lab[name].first
            press = partial(control.press, "ArrowLeft" if control.evaluate(NEAR_END) else key)
            times[name] = median(input_to_picture(lab.page, press) for _ in range(3))
    return times


def time_upload(lab: Lab, rows: int, new_rows: int) -> dict[str, float]:
    """The steps, on a generated table of 20 columns with the answers for new rows in view."""

    def send(inbox: str, data: bytes) -> None:
        lab[f"{inbox}-file"].set_input_files({"name": "a.csv", "mimeType": "", "buffer": data})

    lab.open("/your-data?tab=new")
    send("table", generated_table(rows, 3))
    lab["data-yours"].wait_for()
    lab.settle().click("tab-new")
    send("rows", generated_table(new_rows, 4))
    lab["new-predictions"].wait_for()
    return time_steps(lab.settle())


def time_controls(lab: Lab, path: str) -> dict[str, float]:
    """Each control starts from the page as the link opens it, and goes to new values."""

    def fresh() -> Lab:
        lab.page.evaluate("window.knnLab && sessionStorage.clear()")
        lab.open(path).page.evaluate(
            "document.querySelectorAll('details').forEach(d => d.open = true)"
        )
        return lab

    times = time_steps(fresh())
    for name in test_ids(fresh(), "select"):
        times[name] = input_to_picture(lab.page, partial(fresh()[name].press, "ArrowDown"))
    for name in test_ids(fresh(), BUTTONS):
        button = (lab if name.startswith("tab-") and lab[name].count() else fresh())[name].first
        times[name] = input_to_picture(lab.page, button.click, start="click")
    return times


def experiments(
    browser: Browser, url: str, paths: list[str]
) -> Iterator[tuple[str, dict[str, float]]]:
    lab = Lab(new_visitor(browser), url)
    for path in paths:
        if path in UPLOADS:
            yield path, time_upload(Lab(new_visitor(browser), url), *UPLOADS[path])
            continue
        names = test_ids(lab.open(path), "[data-testid^=experiment-]")
        joiner = "&" if "?" in path else "?"
        for link in [path + joiner + name.replace("-", "=", 1) for name in names] or [path]:
            yield link, time_controls(lab, link)


def summary(link: str, times: dict[str, float], every: bool) -> list[str]:
    others = {name: ms for name, ms in times.items() if name not in MAIN}
    slowest = sorted(others, key=others.__getitem__, reverse=True)[: None if every else 1]
    return [
        f"`{link}`",
        *(f"{times[name]:.0f}" if name in times else "" for name in MAIN),
        f"{median(others.values()):.0f} of {len(others)}",
        ", ".join(f"{name} {others[name]:.0f}" for name in slowest),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    pages = [f"/{url_path(lab)}" for lab in LABS]
    parser.add_argument("paths", nargs="*", default=[*pages, *LARGER, *UPLOADS])
    parser.add_argument("--all", action="store_true", help="list every control, not the slowest")
    options = parser.parse_args()
    with book_data() as data, chromium() as browser, running_app(data) as app:
        timed = experiments(browser, app.url, options.paths)
        print_table(
            ["Page (ms)", "k", "Weights", "p", "Median of the others", "Slowest"],
            (summary(link, times, options.all) for link, times in timed),
        )


if __name__ == "__main__":
    main()
