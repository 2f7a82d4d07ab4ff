"""A class on one machine, replayed over loopback: python -m benchmarks.load [SCENARIO ...]"""

import argparse
import asyncio
import itertools
import random
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import psutil

from benchmarks import recordings
from benchmarks.browser import BASELINE
from benchmarks.stopwatch import WARM_UP, book_data, chromium
from benchmarks.students import Tally, arrive_together, student, together
from benchmarks.timing import print_table
from tests.browser.driving import Lab
from tests.browser.server import App, running_app

FRAME = 1 / 60
seeds = itertools.count(1000)


@dataclass(frozen=True)
class Scenario:
    title: str
    work: Callable[[Lab], None]
    pace: float  # seconds from one input to the next, if the reply has come by then
    own_seed: bool = False


SCENARIOS = {
    "baseline": Scenario("Baseline, a slider every 2 s", recordings.sliding_the_baseline, 2),
    "shared": Scenario("A slider every 2 s, one seed", recordings.sliding, 2),
    "seeds": Scenario("A slider every 2 s, a seed each", recordings.sliding, 2, own_seed=True),
    "drag": Scenario("Everyone dragging without pause", recordings.dragging, FRAME),
    "draw": Scenario("Everyone drawing without pause", recordings.drawing, FRAME),
}
Recorded = dict[Callable[[Lab], None], list[bytes]]


async def lesson(app: App, plans: list[Scenario], recorded: Recorded, seconds: float) -> Tally:
    """One student a plan. All open their page, untimed, then work from a random point on."""
    tally, all_in = Tally(), asyncio.Barrier(len(plans))

    async def attend(number: int, plan: Scenario) -> None:
        opening, *inputs = recorded[plan.work]
        chance, seed = random.Random(number), next(seeds) if plan.own_seed else None
        async with student(app.port, Tally(errors=tally.errors)) as one:
            await one.ask(opening, to_the_end=False)
            await asyncio.wait_for(all_in.wait(), 120)
            one.tally, end = tally, time.monotonic() + seconds
            await asyncio.sleep(chance.uniform(0, plan.pace))
            for turn in itertools.count(chance.randrange(len(inputs))):
                if time.monotonic() > end:
                    return
                message = inputs[turn % len(inputs)]
                await asyncio.gather(one.ask(message, seed), asyncio.sleep(plan.pace))

    return await together(tally, itertools.starmap(attend, enumerate(plans)))


def figures(tally: Tally, app: App) -> list[str]:
    waits = np.percentile(tally.waits or [np.nan], [50, 95]) * 1000
    megabytes = psutil.Process(app.process.pid).memory_info().rss / 1e6
    return [f"{figure:,.0f}" for figure in (len(tally.waits), *waits, len(tally.errors), megabytes)]


def rows(options: argparse.Namespace, data: Path, recorded: Recorded) -> Iterator[list[object]]:
    """A new server for each row, so that no row finds another's results in the cache."""
    for name in options.scenarios:
        if name == "cold":
            with running_app(data) as app:
                tally = asyncio.run(arrive_together(app.port, 100))
                yield [
                    "Arriving together at a cold server, on all pages",
                    100,
                    *figures(tally, app),
                ]
            continue
        plan, ours = SCENARIOS[name], name != "baseline"
        for size in options.students if ours else [10]:
            with running_app(data, **({} if ours else BASELINE)) as app:
                time.sleep(WARM_UP if ours else 0)
                tally = asyncio.run(lesson(app, [plan] * size, recorded, options.seconds))
                yield [plan.title, size, *figures(tally, app)]


def long_run(minutes: int, data: Path, recorded: Recorded) -> Iterator[list[object]]:
    """Each minute 100 new students come, with new seeds, so that caches and sessions fill up."""
    mix = {"seeds": 60, "shared": 36, "drag": 2, "draw": 2}
    plans = [SCENARIOS[name] for name, count in mix.items() for _ in range(count)]
    with running_app(data) as app:
        for minute in range(1, minutes + 1):
            tally = asyncio.run(lesson(app, plans, recorded, 60))
            yield [f"Minute {minute}", len(plans), *figures(tally, app)]


def record(names: list[str], data: Path) -> Recorded:
    recorded = {}
    with chromium() as browser:
        for work in {SCENARIOS[name].work for name in names if name != "cold"}:
            theirs = work is recordings.sliding_the_baseline
            with running_app(data, **(BASELINE if theirs else {})) as app:
                recorded[work] = recordings.record(browser, app.url, work)
    return recorded


def main() -> None:
    names = [*SCENARIOS, "cold"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", default=names, help=" ".join(names))
    parser.add_argument("--students", nargs="+", type=int, default=[10, 100, 200, 300])
    parser.add_argument("--seconds", type=float, default=20, help="for each row")
    parser.add_argument("--minutes", type=int, help="watch memory for this long instead")
    options = parser.parse_args()
    if set(options.scenarios) - set(names):
        parser.error(f"the scenarios are: {' '.join(names)}")
    with book_data() as data:
        if options.minutes:
            table = long_run(options.minutes, data, record(["seeds", "drag", "draw"], data))
        else:
            table = rows(options, data, record(options.scenarios, data))
        header = ["Students", "Replies", "Median wait, ms", "95th percentile, ms", "Errors", "MB"]
        print_table(["Work", *header], table)


if __name__ == "__main__":
    main()
