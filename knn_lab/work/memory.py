"""The one budget that results, uploads and downloads share."""

import ctypes
import gc
import platform
from threading import Lock, Timer

from knn_core.pieces import PoliteCondition
from knn_lab.work.sizes import Ledger

BUDGET = 600 * 2**20  # bytes
WORTH_RETURNING = 32 * 2**20
M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # from malloc.h

# glibc gives threads up to eight heaps a core, and puts arrays of up to 32 MB in them. The gaps
# that those leave behind are not returned.
if platform.libc_ver()[0] == "glibc":
    for setting in (M_ARENA_MAX, 1), (M_MMAP_THRESHOLD, 4 * 2**20), (M_TRIM_THRESHOLD, 64 * 2**20):
        ctypes.CDLL(None).mallopt(*setting)

ledger = Ledger()
lock = PoliteCondition()
giving_back = Lock()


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
