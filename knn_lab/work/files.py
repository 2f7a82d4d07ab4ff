"""Uploads, and files on their way out. They are only ever in memory."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from secrets import token_urlsafe

from knn_core import InputError
from knn_lab.work.cache import results
from knn_lab.work.memory import BUDGET, give_back_soon, ledger, lock

MOST_BYTES = BUDGET // 2  # results make way for files, but a file is no use without any
MOST_BYTES_EACH = 130 * 2**20  # a table, its replacement and a file of new rows
KEPT_FOR = 1800  # seconds after the last use; phones lock their screens
OFFERED_FOR = 600  # seconds


@dataclass(frozen=True, eq=False)
class File:
    name: str  # empty for pasted text
    data: bytes


Key = tuple[str, str]  # the visitor, and the file's own random name
files: dict[Key, File] = {}
last_used: dict[Key, float] = {}
arriving: Counter[Key] = Counter()  # bytes
downloads: dict[str, tuple[File, float]] = {}  # with when each was offered, oldest first


def uploaded_bytes() -> Counter[str]:
    sizes: Counter[str] = Counter()
    for (whose, _), held in arriving.items():
        sizes[whose] += held
    for (whose, _), file in files.items():
        sizes[whose] += len(file.data)
    return sizes


def check_room(visitor: str, size: int) -> None:
    with lock:
        sizes = uploaded_bytes()
    if sizes.total() + size > MOST_BYTES or sizes[visitor] + size > MOST_BYTES_EACH:
        raise InputError("server_full")


def make_room() -> None:
    """Results and old downloads can be made again, so they go. An upload never does."""
    excess = uploaded_bytes().total() - MOST_BYTES
    excess += sum(len(file.data) for file, _ in downloads.values())
    newest = next(reversed(downloads), None)
    for ticket, (file, offered) in list(downloads.items()):
        if (excess > 0 and ticket != newest) or time.monotonic() - offered > OFFERED_FOR:
            excess -= len(file.data)
            del downloads[ticket]
            let_go(file)
    results.make_room()


def let_go(file: File) -> None:
    ledger.release(ledger.records[id(file)])
    give_back_soon()


@contextmanager
def room_for(key: Key, size: int) -> Iterator[None]:
    """Holds room while a file arrives."""
    with lock:
        check_room(key[0], size)
        arriving[key] += size
        ledger.total += size
        make_room()
    try:
        yield
    finally:
        with lock:
            ledger.total -= size
            arriving[key] -= size
            if not arriving[key]:
                del arriving[key]


def put(key: Key, file: File) -> None:
    with lock:
        if key not in files:
            check_room(key[0], len(file.data))
            files[key] = file
            ledger.hold(file)
            make_room()
        last_used[key] = time.monotonic()


def offer(file: File) -> str:
    """A ticket for a download."""
    ticket = token_urlsafe()
    with lock:
        downloads[ticket] = file, time.monotonic()
        ledger.hold(file)
        make_room()
    return ticket


def download(ticket: str) -> File | None:
    with lock:
        make_room()
        return downloads[ticket][0] if ticket in downloads else None


def get(key: Key) -> File | None:
    with lock:
        if key in files:
            last_used[key] = time.monotonic()
        return files.get(key)


def drop(key: Key) -> None:
    with lock:
        if file := files.pop(key, None):
            let_go(file)
        last_used.pop(key, None)


def forget(visitor: str) -> None:
    for key in list(last_used):
        if key[0] == visitor:
            drop(key)


def drop_unused(present: set[str]) -> None:
    """Those of the visitors who are `present` stay, however long ago they were used."""
    for key, used in list(last_used.items()):
        if key[0] not in present and time.monotonic() - used > KEPT_FOR:
            drop(key)
    with lock:
        make_room()
