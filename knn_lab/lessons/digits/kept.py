"""The taught drawings, in the browser. Each has its own key, so two tabs never overwrite a list."""

import re
from collections.abc import Iterable
from contextvars import copy_context
from hashlib import sha256
from typing import NamedTuple

from knn_core import InputError
from knn_core.digits.drawing import Drawing
from knn_core.digits.own_digits import MAX_OWN_DIGITS, Taught, as_digits
from knn_core.digits.training import Digits
from knn_lab.board import Board
from knn_lab.lessons.digits.state import pack, unpack
from knn_lab.work.cache import cached

PREFIX, VERSION = "digit-", 1
ENTRY = re.compile(rf"{VERSION}:([0-9]):([A-Za-z0-9+/]{{342}}==):([0-9]{{3}}|)")


class Entry(NamedTuple):
    label: int
    ink: str
    said: str  # each view's answer before it was told; empty for a drawing from a zip


def key_of(drawing: Drawing) -> str:
    return PREFIX + sha256(pack(drawing).encode()).hexdigest()[:16]


def entries(board: Board) -> dict[str, Entry]:
    """By label and ink, so ties fall alike after an Undo or a zip. Junk is passed over."""
    found = [
        (Entry(int(parts[1]), parts[2], parts[3]), key)
        for key, text in board.kept.items()
        if key.startswith(PREFIX) and isinstance(text, str) and (parts := ENTRY.fullmatch(text))
    ]
    return {key: entry for entry, key in sorted(found)}


def keep(board: Board, taught: Iterable[Taught], said: str = "") -> None:
    """The same drawing again takes the new label, and keeps the first answers."""
    known, new = entries(board), {key_of(drawing): (drawing, label) for drawing, label in taught}
    if len(known.keys() | new) > max(MAX_OWN_DIGITS, len(known)):
        raise InputError("digits_own_full", limit=MAX_OWN_DIGITS)
    for key, (drawing, label) in new.items():
        board.kept[key] = (
            f"{VERSION}:{label}:{pack(drawing)}:{known[key].said if key in known else said}"
        )


def remove_as_asked(board: Board) -> None:
    for event in board.events("remove-digit"):
        board.kept.pop(event["drawing"], None)
    if board.events("forget"):
        board.kept = {key: one for key, one in board.kept.items() if not key.startswith(PREFIX)}


def own_digits(board: Board) -> Digits | None:
    def privately() -> Digits:
        board.keep_results_private()
        return restore(kept)

    kept = tuple(entries(board).values())
    return copy_context().run(privately) if kept else None  # the test set's scores stay shared


@cached
def restore(kept: tuple[Entry, ...]) -> Digits:
    return as_digits(taught_in(kept))


def taught_in(kept: Iterable[Entry]) -> list[Taught]:
    return [(unpack(entry.ink), entry.label) for entry in kept]
