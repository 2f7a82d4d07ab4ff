"""The one budget that results, uploads and downloads share, and the memory that work borrows."""

import ctypes
import gc
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore, Timer

from knn_core.pieces import PoliteCondition, pace
from knn_lab.work.sizes import Ledger

BUDGET = 600 * 2**20  # bytes
LARGE = 2**19  # bytes of input; reading or preparing them borrows over ten times as much
LARGE_AT_ONCE = 2
WORTH_RETURNING = 32 * 2**20
M_ARENA_MAX = -8  # from malloc.h

# glibc gives threads up to eight heaps a core, and each keeps up to 64 MB that it cannot return.
if platform.libc_ver()[0] == "glibc":
    ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)

ledger = Ledger()
lock = PoliteCondition()
workbenches = Semaphore(LARGE_AT_ONCE)
giving_back = Lock()


@contextmanager
def workbench(size: int) -> Iterator[None]:
    """For work on so many bytes. Paused work keeps what it borrowed, so large work queues."""
    if size < LARGE:
        yield
        return
    pace.get().step_aside()
    while not workbenches.acquire(timeout=1):
        pace.get().between_pieces()  # stops if nobody waits for it
        pace.get().step_aside()
    try:
        pace.get().between_pieces()
        yield
    finally:
        workbenches.release()
        give_back_soon(borrowed=True)


def give_back_soon(borrowed: bool = False) -> None:
    """The C allocator keeps freed memory, unless it is told to return it."""

    def give_back() -> None:
        import pyarrow  # slow to import, and a start does not need it

        giving_back.release()
        if ledger.released > WORTH_RETURNING:
            ledger.released = 0
            gc.collect()  # it counts objects, not bytes, so cycles that hold arrays would linger
        pyarrow.system_memory_pool().release_unused()

    if (borrowed or ledger.released > WORTH_RETURNING) and giving_back.acquire(blocking=False):
        timer = Timer(2, give_back)
        timer.daemon = True
        timer.start()
