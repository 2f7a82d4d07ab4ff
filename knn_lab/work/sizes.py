"""How much memory a result takes."""

import dataclasses
from typing import Any

import numpy as np


def freeze(value: Any) -> int:
    """Make a result's arrays read-only, since visitors share them, and count its bytes."""
    if isinstance(value, np.ndarray):
        value.flags.writeable = False
        return (value.base if isinstance(value.base, np.ndarray) else value).nbytes
    if isinstance(value, bytes | str):
        return len(value)
    if hasattr(value, "memory_usage"):  # pandas, which most lessons need not import
        return int(np.sum(value.memory_usage(deep=True)))
    if isinstance(value, dict):
        return freeze(list(value.values()))
    if isinstance(value, list | tuple):
        return sum(map(freeze, value))
    return freeze(vars(value)) if dataclasses.is_dataclass(value) else getattr(value, "nbytes", 32)
