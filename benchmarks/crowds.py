"""Rows of `beside` in which a whole class gives quick inputs. Each docstring is its method."""

import asyncio
import itertools
import math
import random
import time
from collections.abc import Awaitable, Callable

import numpy as np

from benchmarks.students import Client
from benchmarks.versions import Figure, Server

SECONDS = 10
FRAME = 1 / 60
STROKE, LIFTED = 0.6, 0.4  # seconds
SLIDES = [
    slide
    for step in range(1, 11)
    for slide in ({"w": f"{step / 10:g}"}, {"p": f"{2 + step / 10:g}"})
]

Turn = Callable[[Client, int, random.Random], Awaitable[float]]


async def class_waits(
    work: str, server: Server, lesson: str, links: list[dict[str, str]], turn: Turn, pace: float
) -> list[Figure]:
    """All open their page, untimed. Then each takes turns, `pace` seconds apart if answered."""
    waits, all_in = [], asyncio.Barrier(len(links))

    async def attend(number: int, link: dict[str, str]) -> None:
        chance = random.Random(number)
        async with server.visit(lesson, **link) as student:
            await student.do()
            await all_in.wait()
            end = time.monotonic() + SECONDS
            await asyncio.sleep(chance.uniform(0, pace))
            for count in itertools.count(chance.randrange(len(SLIDES))):
                if time.monotonic() > end:
                    return
                wait, _ = await asyncio.gather(turn(student, count, chance), asyncio.sleep(pace))
                waits.append(wait)

    await asyncio.gather(*itertools.starmap(attend, enumerate(links)))
    median, slow = 1000 * np.percentile(waits, [50, 95])
    note = f"median {median:,.0f} of {len(waits):,}"
    return [Figure(f"{work}: 95th percentile", slow, "ms", note)]


async def slide(student: Client, count: int, _: random.Random) -> float:
    place = count % len(SLIDES)
    return await student.do(link=SLIDES[place - 1] | SLIDES[place])


async def one_seed(server: Server) -> list[Figure]:
    """For 10 s, 300 students on /dating each move weights or p every 2 s, among 20 settings."""
    return await class_waits("300 students on one seed", server, "dating", [{}] * 300, slide, 2)


async def own_seeds(server: Server) -> list[Figure]:
    """As `one_seed`, with 200 students who each split the data by a seed of their own."""
    links = [{"seed": str(1000 + number)} for number in range(200)]
    return await class_waits("200 students with a seed each", server, "dating", links, slide, 2)


async def draw_stroke(student: Client, _: int, chance: random.Random) -> float:
    """The hand does not wait: whenever a reply comes, the stroke so far is sent."""
    turn, width = chance.uniform(0, 2 * math.pi), chance.uniform(0.15, 0.3)
    angles = turn + np.linspace(0, chance.uniform(4, 6), round(STROKE / FRAME))
    points = np.round(0.5 + np.c_[width * np.cos(angles), 0.35 * np.sin(angles)], 3).tolist()
    start = time.perf_counter()

    async def while_down() -> None:
        while (drawn := 1 + int((time.perf_counter() - start) / FRAME)) < len(points):
            sent = student.do(own={"strokes": [points[:drawn]]}, to_the_end=False, passing=True)
            await asyncio.sleep(max(0, FRAME - await sent))

    passing = asyncio.create_task(while_down())
    await asyncio.sleep(STROKE)
    await student.make_way(passing)
    await student.do(own={"strokes": [points]}, to_the_end=False)
    return time.perf_counter() - start - STROKE


async def drawing(server: Server) -> list[Figure]:
    """For 10 s, 100 students each draw a new stroke of 0.6 s every second, once the last is read.
    The wait runs from pen-up to the reply for the whole stroke."""
    work = "100 drawing at once, from pen-up to the answer"
    return await class_waits(work, server, "digits", [{}] * 100, draw_stroke, STROKE + LIFTED)
