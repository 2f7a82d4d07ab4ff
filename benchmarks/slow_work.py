"""Rows of `beside` in which students ask for slow work. Each docstring is its method."""

import asyncio
import itertools
import time
from collections.abc import Callable, Coroutine, Iterable
from statistics import mean, median
from typing import Any

import numpy as np
import pandas as pd
import psutil

from benchmarks.students import Client
from benchmarks.versions import Figure, Server

AMOUNTS = {
    "shift": range(1, 7),
    "rotate": range(10, 50, 10),
    "thin": range(1, 4),
    "speckle": range(5, 25, 5),
}
BREAKS = [{"break": name, name: str(size)} for name, sizes in AMOUNTS.items() for size in sizes]
PS = ["1", "1.5", "2", "2.5", "3", "4", "6", "inf"]
SCORED = [("rotate", "20", "3"), ("shift", "3", "1.5"), ("thin", "2", "6"), ("speckle", "10", "1")]
SPARE_MEMORY = 2e9  # bytes that the machine keeps

Visit = Coroutine[Any, Any, Any]


async def finished_within(seconds: float, visits: Iterable[Visit]) -> list[Any]:
    """The results of the visits that end in time. The others leave."""
    tasks = [asyncio.create_task(visit) for visit in visits]
    try:
        done, _ = await asyncio.wait(tasks, timeout=seconds)
        return [task.result() for task in done]
    finally:
        for task in tasks:
            task.cancel()


async def timed_inputs(
    student: Client, step: Callable[[int], dict[str, Any]], go_on: Callable[[int], bool]
) -> list[float]:
    waits: list[float] = []
    while not waits or go_on(len(waits)):
        waits.append(1000 * await student.do(**step(len(waits))))
        await asyncio.sleep(0.05)
    return waits


def slowed(work: str, quiet: list[float], busy: list[float]) -> Figure:
    note = f"{median(quiet):,.1f} to {median(busy):,.1f} ms; slowest {max(busy):,.0f}"
    return Figure(work, median(busy) / median(quiet), "× its quiet time", note)


async def scoring(server: Server) -> list[Figure]:
    """The server's processor time for the digits' test set, as the mean of four cases: rotated at
    p = 3, shifted at 1.5, thinned at 6 and speckled at 1."""
    used = []
    for change, amount, p in SCORED:
        async with server.visit("digits", p=p) as student:
            await student.do()
            await server.rest()
            before = server.cpu_seconds()
            await student.do(link={"break": change, change: amount})
            used.append(server.cpu_seconds() - before)
    note = f"{min(used):.1f} to {max(used):.1f}"
    return [Figure("Scoring one broken test set at p ≠ 2", mean(used), "s of CPU", note)]


async def breaking(server: Server) -> list[Figure]:
    """60 students each break the digits in their own way, among 17 amounts and 8 values of p, and
    have a minute. Meanwhile one drags the new film: the median wait, beside that of 30 moves
    beforehand."""

    async def student_breaks(number: int) -> tuple[float, list[float]]:
        async with server.visit("digits") as student:
            await student.do(link=BREAKS[number % len(BREAKS)] | {"p": PS[number % len(PS)]})
            return time.monotonic() - start, student.progress

    def move(count: int) -> dict[str, Any]:
        place = {"x": 10 + count % 83, "y": 10 + count % 71}
        return {"event": {"name": "map", "kind": "move", "id": "new", **place}}

    async with server.visit("movies") as dragger:
        quiet = await timed_inputs(dragger, move, lambda count: count < 30)
        start = time.monotonic()
        crowd = asyncio.create_task(finished_within(60, map(student_breaks, range(60))))
        busy = await timed_inputs(dragger, move, lambda _: not crowd.done())
    done = await crowd
    rising = sum(len(set(shares)) > 1 and shares == sorted(shares) for _, shares in done)
    last = max((seconds for seconds, _ in done), default=0)
    note = f"the last after {last:.0f} s; {rising} saw rising progress" if done else ""
    return [
        Figure("60 students break the digits", len(done), "finish in a minute", note),
        slowed("A drag on the movie page meanwhile", quiet, busy),
    ]


def generated_table(rows: int, seed: int) -> bytes:
    values = np.random.default_rng(seed).normal(size=(rows, 20)).round(3)
    table = pd.DataFrame(values).add_prefix("x")
    table["label"] = np.where(values[:, :3].sum(axis=1) > 0, "yes", "no")
    return table.to_csv(index=False).encode()


async def small_table(server: Server) -> list[Figure]:
    """The median step of p on an uploaded 3,000 × 20 table, for up to 10 s while another's
    100,000 × 20 are searched at p = 3, beside 10 steps beforehand. Both are generated."""
    seeds = itertools.count(1)

    def step(count: int) -> dict[str, Any]:
        """A new seed as well, so that no step finds its result in the cache."""
        return {"link": {"p": f"{1.1 + count % 9 / 10:.1f}", "seed": str(next(seeds))}}

    tables = generated_table(3_000, 0), generated_table(100_000, 1)
    async with server.visit("your_data") as small, server.visit("your_data") as large:
        await small.upload(tables[0])
        await large.upload(tables[1])
        await server.rest()
        quiet = await timed_inputs(small, step, lambda count: count < 10)
        search = asyncio.create_task(finished_within(10, [large.do(link={"p": "3"})]))
        await asyncio.sleep(0.05)
        busy = await timed_inputs(small, step, lambda _: not search.done())
        await search
    return [slowed("A small table's step, beside 100,000 rows at p = 3", quiet, busy)]


async def cost_of_a_class(work: str, server: Server, lesson: str, experiment: str) -> list[Figure]:
    async def run(seed: int) -> None:
        async with server.visit(lesson, experiment=experiment, seed=str(seed)) as student:
            await student.do()

    async def cpu_for(seeds: range) -> tuple[float, int]:
        before = server.cpu_seconds()
        done = await finished_within(20, map(run, seeds))
        return server.cpu_seconds() - before, len(done)

    await run(1)
    await server.rest()
    single = mean([(await cpu_for(range(seed, seed + 1)))[0] for seed in range(2, 22)])
    used, done = await cpu_for(range(100, 160))
    note = f"{used:.1f} s; one takes {single:.2f}" + (done < 60) * f"; only {done} finish in 20 s"
    ratio = used / (single * done) if done else np.inf
    return [Figure(work, ratio, "× the CPU of single runs", note, comparable=done == 60)]


async def luck(server: Server) -> list[Figure]:
    """The server's processor time while 60 students open Luck at once, beside 60 × the mean of
    20 single runs. If some have not finished in 20 s, it is beside the runs that have."""
    return await cost_of_a_class("60 students run 200 splits", server, "choosing_k", "luck")


async def race(server: Server) -> list[Figure]:
    """As `luck`, with the race of searches by the number of rows."""
    return await cost_of_a_class("60 students run a race", server, "search", "rows")


async def peak_gigabytes(server: Server, visits: Iterable[Visit]) -> float:
    crowd, peak = asyncio.create_task(finished_within(60, visits)), 0.0
    while not crowd.done() and psutil.virtual_memory().available > SPARE_MEMORY:
        peak = max(peak, server.gigabytes())
        await asyncio.wait([crowd], timeout=0.1)
    if not crowd.cancel():
        crowd.result()
    return peak


async def sweeps(server: Server) -> list[Figure]:
    """60 students sweep k on the book's digits, each with their own seed. The figure is the peak
    memory, as in `uploads`."""
    start, done = time.monotonic(), []

    async def sweep(seed: int) -> None:
        async with server.visit("choosing_k", data="book_digits", seed=str(seed)) as student:
            await student.do()
            done.append(time.monotonic() - start)

    peak = await peak_gigabytes(server, map(sweep, range(1, 61)))
    note = f"{len(done)} finish" + (f", the last after {done[-1]:.0f} s" if done else "")
    return [Figure("60 students sweep k on the digits", peak, "GB", note, len(done) == 60)]


async def uploads(server: Server) -> list[Figure]:
    """30 students each upload their own generated 5 MB table and change four settings. The figure
    is the server's peak resident memory, until all finish, a minute passes or the machine has 2 GB
    left."""
    header, *lines = generated_table(42_000, 2).splitlines(keepends=True)
    tables = [header + b"".join(lines[first * 100 :][:38_500]) for first in range(30)]
    all_done, done = asyncio.Barrier(len(tables)), []

    async def attend(table: bytes) -> None:
        async with server.visit("your_data") as student:
            await student.upload(table)
            for setting in ({"scaling": "none"}, {"test": "30"}, {"seed": "1"}, {"w": "1"}):
                await student.do(link=setting)
            done.append(student)
            await all_done.wait()

    peak = await peak_gigabytes(server, map(attend, tables))
    work = "30 students upload 5 MB each and change four settings"
    return [Figure(work, peak, "GB", f"{len(done)} finish", comparable=len(done) == len(tables))]
