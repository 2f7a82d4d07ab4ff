"""How much memory is held. Results share arrays and tables, so each is counted once."""

from collections.abc import Iterable
from dataclasses import dataclass, field, is_dataclass
from functools import cache
from sys import getsizeof
from typing import Any

import numpy as np

from knn_core.lazy import lazy

SCALARS = frozenset({int, float, bool, type(None)})
SCALAR_BYTES = 32
LONG_TEXT = 1_000  # shorter ones are not worth a record of their own


@dataclass(eq=False, slots=True)
class Record:
    """An object, with the lists and short texts in it. Whatever may be shared is a part."""

    value: Any  # held, so that no other object takes its id
    size: int = 0
    holders: int = 0
    attributes: int = 0  # how many it had when it was measured
    parts: list["Record"] = field(default_factory=list)
    growing: set[int] = field(default_factory=set)  # ids, here or below, with lazy properties

    def whole_size(self) -> int:
        """With its parts, each counted once."""
        found, unseen = {self}, [self]
        while unseen:
            unseen += (new := set(unseen.pop().parts) - found)
            found |= new
        return sum(record.size for record in found)


class Ledger:
    """The bytes of all that is held. Its user locks it."""

    def __init__(self) -> None:
        self.records: dict[int, Record] = {}
        self.total = 0
        self.released = 0  # since memory was last given back

    def hold(self, value: Any) -> Record:
        """Also makes the value's arrays read-only, since visitors share them."""
        record = self.records.get(id(value))
        if record is None:
            record = self.records[id(value)] = Record(value)
            self.measure(record)
        else:  # an `Index`, for one, builds more of itself as it is used
            for each in filter(None, map(self.records.get, tuple(record.growing))):
                if each.holders and len(getattr(each.value, "__dict__", ())) != each.attributes:
                    self.measure(each)
        record.holders += 1
        return record

    def release(self, record: Record) -> None:
        record.holders -= 1
        if not record.holders:
            del self.records[id(record.value)]
            self.total -= record.size
            self.released += record.size
            for part in record.parts:
                self.release(part)

    def measure(self, record: Record) -> None:
        value, earlier, holders = record.value, record.parts, record.holders
        record.parts, record.holders = [], 0  # no holders marks it as being measured
        record.attributes = len(getattr(value, "__dict__", ()))
        size, contents = look_inside(value)
        size += self.size_of(contents, record)
        self.total += size - record.size
        record.size, record.holders = size, holders
        if may_grow(value.__class__):
            record.growing.add(id(value))
        for part in earlier:
            self.release(part)

    def size_of(self, contents: Iterable[Any], whole: Record) -> int:
        size = 0
        for value in contents:
            if type(value) in SCALARS:
                size += SCALAR_BYTES
            elif isinstance(value, str | bytes) and len(value) < LONG_TEXT:
                size += getsizeof(value)
            elif isinstance(value, list | tuple | dict | set | frozenset):
                own, inner = look_inside(value)
                size += own + self.size_of(inner, whole)
            elif (known := self.records.get(id(value))) is None or known.holders:  # not a cycle
                whole.parts.append(part := self.hold(value))
                whole.growing |= part.growing
        return size


def look_inside(value: Any) -> tuple[int, Iterable[Any]]:
    """Its own bytes, and what it keeps alive."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
        if isinstance(value.base, np.ndarray):
            return getsizeof(value), [value.base]
        return value.nbytes, value.ravel().tolist() if value.dtype == object else ()
    if isinstance(value, dict):
        return getsizeof(value), list(value.values())
    if isinstance(value, list | tuple | set | frozenset):
        if SCALARS.issuperset(map(type, value)):
            return getsizeof(value) + SCALAR_BYTES * len(value), ()
        return getsizeof(value), value
    kind = type(value)
    if hasattr(kind, "memory_usage"):  # pandas, which most lessons need not import
        return int(np.sum(value.memory_usage(deep=True))), ()
    if hasattr(kind, "nbytes"):
        return value.nbytes, ()
    if is_dataclass(kind) or kind.__module__.startswith("knn_core."):
        return getsizeof(value), list(getattr(value, "__dict__", {}).values())
    return getsizeof(value), ()


@cache
def may_grow(kind: type) -> bool:
    ours = kind.__module__.startswith(("knn_core.", "knn_lab."))
    return ours and any(isinstance(each, lazy) for each in vars(kind).values())
