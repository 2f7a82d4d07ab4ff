"""Results that are computed once, kept within one memory budget, and never changed."""

import math
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import cachetools
from cachetools.keys import hashkey

from knn_core.pieces import pace
from knn_lab.work.memory import BUDGET, give_back_soon, ledger, lock
from knn_lab.work.sizes import Record

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

Key = tuple[Hashable, ...]

ENTRY_BYTES = 4_000  # for an entry's own records


class Results(cachetools.LRUCache[Key, Any]):
    """They have whatever room the files leave. An entry is its result and its arguments."""

    def __init__(self) -> None:
        super().__init__(math.inf)
        self.records: dict[Key, Record] = {}

    def __setitem__(self, key: Key, result: Any) -> None:
        self.pop(key, None)
        before = ledger.total
        self.records[key] = ledger.hold((key, result))
        ledger.total += ENTRY_BYTES
        super().__setitem__(key, result)
        if ledger.total - before > BUDGET:  # emptying the cache would not help
            del self[key]
        self.make_room()

    def __delitem__(self, key: Key) -> None:
        super().__delitem__(key)
        ledger.release(self.records.pop(key))
        ledger.total -= ENTRY_BYTES

    def clear(self) -> None:
        with lock:
            while self:
                self.popitem()

    def make_room(self) -> None:
        while ledger.total > BUDGET and self:
            self.popitem()
            give_back_soon()


# The visitor whose upload the results now come from. Nobody else is given them.
owner: ContextVar[str | None] = ContextVar("owner", default=None)
results = Results()


def key_of(function: Callable[..., Any], /, *arguments: Hashable, **named: Hashable) -> Any:
    return hashkey(owner.get(), uncached(function), *arguments, **named)


@cachetools.cached(results, key=key_of, condition=lock)
def call(function: Callable[..., Result], /, *arguments: Any, **named: Any) -> Result:
    """Visitors who ask together wait for one computation."""
    result = uncached(function)(*arguments, **named)
    if owner.get():
        pace.get().between_pieces()  # work that outlives its visitor must store nothing
    return result


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Remember results by their arguments, which must be hashable. Return no translated text."""

    @wraps(function)
    def remembered(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        return call(function, *arguments, **named)

    vars(remembered)["uncached"] = function
    return remembered


def uncached(function: Callable[..., Result]) -> Callable[..., Result]:
    return getattr(function, "uncached", function)


def holds(function: Callable[..., Any], *arguments: Hashable) -> bool:
    with lock:
        return key_of(function, *arguments) in results


def forget(visitor: str) -> None:
    """Let go of everything that was worked out from this visitor's uploads."""
    with lock:
        for key in [key for key in results if key[0] == visitor]:
            del results[key]
            give_back_soon()
