"""Results that are computed once, kept within one memory budget, and never changed."""

import math
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable
from contextvars import ContextVar
from functools import wraps
from typing import Any, ParamSpec, TypeVar

import cachetools
from cachetools.keys import hashkey

from knn_core import keeping
from knn_core.pieces import pace
from knn_lab.work.memory import BUDGET, give_back_soon, ledger, lock
from knn_lab.work.sizes import Record

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

Key = tuple[Hashable, ...]

ENTRY_BYTES = 4_000  # for an entry's own records


class Results(cachetools.Cache[Key, Any]):
    """They have whatever room the files leave. An entry is its result and its arguments."""

    def __init__(self) -> None:
        super().__init__(math.inf)
        self.records: OrderedDict[Key, Record] = OrderedDict()  # least recently used first
        self.inputs: Counter[int] = Counter()  # ids of the arguments of entries and running calls
        self.calls = 0  # that are running, or waiting to

    def __getitem__(self, key: Key) -> Any:
        result = super().__getitem__(key)
        self.records.move_to_end(key)
        return result

    def __setitem__(self, key: Key, result: Any) -> None:
        self.pop(key, None)
        before = ledger.total
        self.records[key] = ledger.hold((key, result))
        ledger.total += ENTRY_BYTES
        self.count_inputs(key, 1)
        super().__setitem__(key, result)
        if ledger.total - before > BUDGET:  # emptying the cache would not help
            del self[key]
        self.make_room()

    def __delitem__(self, key: Key) -> None:
        super().__delitem__(key)
        record = self.records.pop(key)
        self.count_inputs(record.value[0], -1)
        ledger.release(record)
        ledger.total -= ENTRY_BYTES

    def count_inputs(self, arguments: Key, change: int) -> None:
        for each in map(id, arguments):
            self.inputs[each] += change
            if not self.inputs[each]:
                del self.inputs[each]

    def is_input(self, record: Record) -> bool:
        """Dropping such a result would free nothing, and orphan all that was made from it."""
        result = record.value[1]
        members = map(id, result if type(result) is tuple else [result])
        return any(each in self.inputs and each in ledger.records for each in members)

    def clear(self) -> None:
        with lock:
            for key in list(self):
                del self[key]

    def make_room(self) -> None:
        while ledger.total > BUDGET and self:
            spare = (key for key, record in self.records.items() if not self.is_input(record))
            if (key := next(spare, None)) is None and self.calls:
                return  # the rest is in use, and will be spare when that ends
            del self[key or next(iter(self.records))]
            give_back_soon()


# The visitor whose upload the results now come from. Nobody else is given them.
owner: ContextVar[str | None] = ContextVar("owner", default=None)
results = Results()


def key_of(function: Callable[..., Any], /, *arguments: Hashable, **named: Hashable) -> Any:
    return hashkey(owner.get(), uncached(function), *arguments, **named)


def pin(arguments: Key) -> Record:
    """Work keeps its arguments alive, so they are counted, and the cache holds on to them."""
    with lock:
        results.count_inputs(arguments, 1)
        results.calls += 1
        return ledger.hold([*arguments])


def unpin(arguments: Record) -> None:
    with lock:
        results.count_inputs(arguments.value, -1)
        results.calls -= 1
        ledger.release(arguments)


@cachetools.cached(results, key=key_of, condition=lock)
def call(function: Callable[..., Result], /, *arguments: Any, **named: Any) -> Result:
    """Visitors who ask together wait for one computation."""
    in_use = pin(arguments)
    try:
        result = uncached(function)(*arguments, **named)
    finally:
        unpin(in_use)
    if owner.get():
        pace.get().between_pieces()  # work that outlives its visitor must store nothing
    return result


def call_for_all(function: Callable[..., Result], *arguments: Hashable) -> Result:
    """What `knn_core` keeps comes from no upload, whoever asks for it."""
    whose = owner.set(None)
    try:
        return call(function, *arguments)
    finally:
        owner.reset(whose)


keeping.host = call_for_all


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
