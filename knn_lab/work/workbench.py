"""Large work queues, because paused work keeps the memory that it has borrowed.

A table needs several such jobs in a row. Its owner keeps their place in the queue between them,
or everyone's half-made results would push each other out of the cache, and nobody would finish.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Condition

from cachetools import TTLCache

from knn_core.pieces import pace
from knn_lab.work.cache import owner
from knn_lab.work.memory import give_back_soon

LARGE = 2**19  # bytes of input; reading or preparing them borrows over ten times as much
AT_ONCE = 2
OWNERS_AT_ONCE = 5
JOBS_IN_A_ROW = 20
PLACE_KEPT_FOR = 2  # seconds after a job

Place = tuple[float, int]  # when it was taken, and the jobs done from it

places: TTLCache[str | None, Place] = TTLCache(10_000, PLACE_KEPT_FOR)
queue: list[Place] = []
working: list[Place] = []
changed = Condition()


@contextmanager
def workbench(size: int) -> Iterator[None]:
    """For work on so many bytes."""
    if size < LARGE:
        yield
        return
    with changed:
        queue.append(place := places.pop(owner.get(), (time.monotonic(), 0)))
    try:
        while not take_bench(place):
            pace.get().between_pieces()  # stops if nobody waits for it
        pace.get().between_pieces()
        yield
    finally:
        with changed:
            (working if place in working else queue).remove(place)
            if place[1] < JOBS_IN_A_ROW:
                places[owner.get()] = place[0], place[1] + 1
            changed.notify_all()
        give_back_soon(borrowed=True)


def take_bench(place: Place) -> bool:
    pace.get().step_aside()
    with changed:
        if not changed.wait_for(lambda: is_next(place), timeout=0.5):
            return False
        queue.remove(place)
        working.append(place)
        changed.notify_all()
        return True


def is_next(place: Place) -> bool:
    begun = len(working) + len(places) + sum(jobs > 0 for _, jobs in queue)
    may_go = [(taken, jobs) for taken, jobs in queue if jobs or begun < OWNERS_AT_ONCE]
    return len(working) < AT_ONCE and place == min(may_go, default=None)
