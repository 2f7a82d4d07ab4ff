"""Results that are computed once, kept within a memory budget, and never changed."""

import dataclasses
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from threading import Condition
from typing import Any, ParamSpec, TypeVar

import cachetools
import numpy as np
from cachetools.keys import hashkey

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

MEGABYTE = 2**20
ENTRY_BYTES = 64_000  # charged to every entry, for the arguments that its key keeps alive


class Store:
    """Least recently used results go first. Visitors who ask together wait for one computation."""

    def __init__(self, megabytes: int) -> None:
        self.results: cachetools.LRUCache[Hashable, Any] = cachetools.LRUCache(
            megabytes * MEGABYTE, getsizeof=lambda result: ENTRY_BYTES + freeze(result)
        )
        self.lock = Condition()
        self.call = cachetools.cached(self.results, key=key_of, condition=self.lock)(call)

    def holds(self, function: Callable[..., Any], *arguments: Hashable) -> bool:
        with self.lock:
            return key_of(function, *arguments) in self.results


def key_of(function: Callable[..., Any], /, *arguments: Hashable, **named: Hashable) -> Hashable:
    """A page's file is run anew for each visitor, so its functions are known by their code."""
    function = uncached(function)
    from_page = function.__module__ == "__main__"
    return hashkey(function.__code__ if from_page else function, *arguments, **named)


def call(function: Callable[..., Result], /, *arguments: Any, **named: Any) -> Result:
    return uncached(function)(*arguments, **named)


def uncached(function: Callable[..., Result]) -> Callable[..., Result]:
    return getattr(function, "uncached", function)


def freeze(value: Any) -> int:
    """Make a result's arrays read-only, since visitors share them, and count its bytes."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
        return (value.base if isinstance(value.base, np.ndarray) else value).nbytes
    if isinstance(value, bytes | str):
        return len(value)
    if isinstance(value, dict):
        return freeze(list(value.values()))
    if isinstance(value, list | tuple):
        return sum(map(freeze, value))
    return freeze(vars(value)) if dataclasses.is_dataclass(value) else getattr(value, "nbytes", 32)


SHARED = Store(megabytes=384)
store: ContextVar[Store] = ContextVar("store", default=SHARED)


def cached(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """Remember results by their arguments, which must be hashable. Return no translated text."""

    @wraps(function)
    def remembered(*arguments: Arguments.args, **named: Arguments.kwargs) -> Result:
        return store.get().call(function, *arguments, **named)

    vars(remembered)["uncached"] = function
    return remembered
