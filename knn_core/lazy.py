"""A property that is worked out once, when it is first used."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import cached_property  # noqa: TID251
from typing import Any, TypeVar

Value = TypeVar("Value")


class lazy(cached_property[Value]):
    """Python 3.11 has one lock for all instances, so work that paused would stop everyone's."""

    def __init__(self, function: Callable[[Any], Value]) -> None:
        super().__init__(function)
        self.lock = nullcontext()
