"""Watches the class file, which another worker may have changed, and wakes the tabs concerned."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress

from knn_core import InputError
from knn_lab.class_file import store
from knn_lab.class_file.room import HERE_FOR, note_presence

LOOK_EVERY = 0.02  # seconds
TELL_TEACHER_EVERY = 0.2  # so that 300 answers do not make 300 views


class Topic:
    """Wait for `next` before reading the file, so that no change falls in between."""

    def __init__(self) -> None:
        self.next: Future[None] = Future()
        self.state: object = None

    def update(self, state: object) -> None:
        if state != self.state:
            self.state, done, self.next = state, self.next, Future()
            done.set_result(None)


for_everyone, for_teacher = Topic(), Topic()


def version() -> object:
    """Of what everyone must see, which includes that the file can no longer be read."""
    try:
        return [
            *map(tuple, store.rows("SELECT id, version FROM classes JOIN teacher ON id = class"))
        ]
    except InputError:
        return None


def watch(open_tabs: Callable[[], set[str]]) -> None:
    present: set[str] = set()
    told = noted = 0.0
    while True:
        store.written.wait(LOOK_EVERY)
        store.written.clear()
        for_everyone.update(version())
        with suppress(InputError):  # the pages say what is wrong
            if (now := time.monotonic()) - told < TELL_TEACHER_EVERY:
                continue
            told, here = now, open_tabs()
            changes = (
                store.rows("PRAGMA data_version")[0][0],
                store.rows("SELECT total_changes()")[0][0],
            )
            for_teacher.update((changes, now // HERE_FOR))
            if here != present or (here and now - noted > HERE_FOR / 3):
                note_presence(here, present - here)
                present, noted = here, now
