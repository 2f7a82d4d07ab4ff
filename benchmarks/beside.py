"""This version beside the release, in one run: python -m benchmarks.beside [ROW ...]

Each row starts a new server for each version, and does not wait for it to warm up.
"""

import argparse
import asyncio
import inspect
import itertools
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks import crowds, slow_work
from benchmarks.browser import our_steps, pictures_a_second
from benchmarks.stopwatch import book_data, chromium, input_to_picture, new_visitor
from benchmarks.timing import print_table
from benchmarks.versions import RELEASE, Figure, Server, Version, both_versions
from tests.browser.driving import Lab

LONGEST_ROW = 90  # seconds for one version
DRAGGED = {"weights": "slider-weights", "p": "slider-p", "the person": "handle-person"}
MORE_IS_BETTER = ("a second", "finish in a minute")


def one_student(server: Server) -> list[Figure]:
    """In Chromium. A step runs from the key press to the frame with its result, and is the median
    of 15 to values that are not cached. A drag on /dating moves the mouse to a new value up to 60
    times a second, and is the median of 3. The steps of k are the median of 20, on /dating: from
    the first picture on, and again after everything else."""

    def steps_of_k(when: str) -> Figure:
        press, times = partial(lab.open("/dating")["slider-k"].press, "ArrowRight"), []
        for _ in range(20):
            times.append(input_to_picture(lab.page, press))
            lab.page.wait_for_timeout(100)
        return Figure(f"A step of k, {when}", median(times), "ms")

    with chromium() as browser:
        lab = Lab(new_visitor(browser), server.app.url)
        figures = [steps_of_k("in the first seconds after start")]
        for path in ("/", "/dating", "/digits?example=0"):
            for slider in ("weights", "p"):
                time = our_steps(lab.open(path), f"slider-{slider}", 15)
                figures.append(Figure(f"A step of {slider} on `{path.split('?')[0]}`", time, "ms"))
        seeds = itertools.count(72)
        for name, target in DRAGGED.items():
            paths = (f"/dating?seed={next(seeds)}" for _ in range(3))
            rate = median(pictures_a_second(lab.open(path), target)[0] for path in paths)
            figures.append(Figure(f"Pictures while dragging {name}", rate, "a second"))
        return [*figures, steps_of_k("later")]


ROWS: dict[str, Callable[[Server], Any]] = {
    row.__name__: row
    for row in (
        one_student,
        crowds.one_seed,
        crowds.own_seeds,
        crowds.drawing,
        slow_work.scoring,
        slow_work.breaking,
        slow_work.small_table,
        slow_work.luck,
        slow_work.race,
        slow_work.uploads,
        slow_work.sweeps,
    )
}


def measure(name: str, version: Version, data: Path) -> list[Figure] | str:
    """The row's figures, or why there are none."""
    try:
        with version.started(data) as server:
            if not inspect.iscoroutinefunction(row := ROWS[name]):
                return row(server)
            return asyncio.run(asyncio.wait_for(row(server), LONGEST_ROW))
    except TimeoutError:
        return f"did not finish in {LONGEST_ROW} s"
    except Exception as error:  # the other rows are still worth having
        traceback.print_exc()
        return f"failed: {type(error).__name__}"


def cell(figure: Figure) -> str:
    whole = figure.value >= 20 or isinstance(figure.value, int)
    amount = f"{figure.value:,.{0 if whole else 1}f} {figure.unit}".replace(" ×", "×")
    return f"{amount} ({figure.note})" if figure.note else amount


def gain(old: Figure, new: Figure) -> str:
    if not (old.comparable and new.comparable and old.value and new.value):
        return ""
    return f"{new.value / old.value if new.unit in MORE_IS_BETTER else old.value / new.value:.1f}×"


def lines(name: str, results: list[list[Figure] | str]) -> Iterator[list[str]]:
    measured = [result for result in results if not isinstance(result, str)]
    for place, work in enumerate([figure.work for figure in measured[0]] if measured else [name]):
        cells = [result if isinstance(result, str) else cell(result[place]) for result in results]
        yield [work, *cells, gain(*(one[place] for one in measured)) if measured[1:] else ""]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", default=list(ROWS), help=" ".join(ROWS))
    parser.add_argument("--only", choices=["release", "now"], help="measure one version")
    options = parser.parse_args()
    if set(options.rows) - set(ROWS):
        parser.error(f"the rows are: {' '.join(ROWS)}")
    with book_data() as data, both_versions() as versions:
        chosen = [options.only] if options.only else list(versions)
        titles = [f"At {RELEASE}" if key == "release" else "Now" for key in chosen]
        table = (
            line
            for name in options.rows
            for line in lines(name, [measure(name, versions[key], data) for key in chosen])
        )
        print_table(["Work", *titles, "Better by"], table)
    for name in options.rows:
        print(f"- `{name}`: {' '.join((ROWS[name].__doc__ or '').split())}")


if __name__ == "__main__":
    main()
