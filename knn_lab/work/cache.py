"""Results that are computed once, kept within one memory budget, and never changed."""

from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import cachetools
from cachetools.keys import hashkey

from knn_core.pieces import PoliteCondition, pace
from knn_lab.work.sizes import freeze

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

BUDGET = 700 * 2**20  # bytes
ENTRY_BYTES = 64_000  # charged to every entry, for the arguments that its key keeps alive

# The visitor whose upload the results now come from. Nobody else is given them.
owner: ContextVar[str | None] = ContextVar("owner", default=None)
results: cachetools.LRUCache[tuple[Hashable, ...], Any] = cachetools.LRUCache(
    BUDGET, getsizeof=lambda result: ENTRY_BYTES + freeze(result)
)
lock = PoliteCondition()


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
