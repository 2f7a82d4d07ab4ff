"""Uploads, and files on their way out. They are only ever in memory."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from secrets import token_urlsafe
from threading import Lock

from cachetools import TTLCache

from knn_core import InputError

MOST_BYTES = 400 * 2**20
MOST_BYTES_EACH = 130 * 2**20  # a table, its replacement and a file of new rows
KEPT_FOR = 1800  # seconds after the last use; phones lock their screens


@dataclass(frozen=True, eq=False)
class File:
    name: str  # empty for pasted text
    data: bytes


Key = tuple[str, str]  # the visitor, and the file's own random name
files: dict[Key, File] = {}
last_used: dict[Key, float] = {}
arriving: Counter[Key] = Counter()  # bytes
downloads: TTLCache[str, File] = TTLCache(200 * 2**20, 600, getsizeof=lambda file: len(file.data))
lock = Lock()


def check_room(visitor: str, size: int) -> None:
    with lock:
        sizes: Counter[str] = Counter()
        for (whose, _), held in arriving.items():
            sizes[whose] += held
        for (whose, _), file in files.items():
            sizes[whose] += len(file.data)
    if sizes.total() + size > MOST_BYTES or sizes[visitor] + size > MOST_BYTES_EACH:
        raise InputError("server_full")


@contextmanager
def room_for(key: Key, size: int) -> Iterator[None]:
    """Holds room while a file arrives."""
    check_room(key[0], size)
    with lock:
        arriving[key] += size
    try:
        yield
    finally:
        with lock:
            arriving[key] -= size
            if not arriving[key]:
                del arriving[key]


def put(key: Key, file: File) -> None:
    check_room(key[0], len(file.data))
    with lock:
        files.setdefault(key, file)
        last_used[key] = time.monotonic()


def offer(file: File) -> str:
    """A ticket for a download. The oldest downloads make way for it."""
    ticket = token_urlsafe()
    with lock:
        downloads[ticket] = file
    return ticket


def download(ticket: str) -> File | None:
    with lock:
        return downloads.get(ticket)


def get(key: Key) -> File | None:
    with lock:
        if key in files:
            last_used[key] = time.monotonic()
        return files.get(key)


def drop(key: Key) -> None:
    with lock:
        files.pop(key, None)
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
