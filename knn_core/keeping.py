"""Large results that many calls need. A host with a memory budget of its own may take them over."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from cachetools import LRUCache, cached

from knn_core.pieces import PoliteCondition

Function = TypeVar("Function", bound=Callable[..., Any])

host: Callable[..., Any] | None = None  # given a function and its arguments, gives the result


def kept(most: int) -> Callable[[Function], Function]:
    """Remember results by their arguments: without a host, the `most` that were used last."""

    def keep(function: Function) -> Function:
        remembered = cached(LRUCache(most), condition=PoliteCondition())(function)

        @wraps(function)
        def recall(*arguments: Any) -> Any:
            return host(function, *arguments) if host else remembered(*arguments)

        return cast(Function, recall)

    return keep
