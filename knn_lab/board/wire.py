"""Turns a view into the bytes that widgets/wire.js reads."""

import base64
import zlib
from dataclasses import dataclass
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

FASTEST = 1  # zlib's level: maps still shrink some 30 times


@dataclass(frozen=True)
class Packed:
    """A large array, deflated once so that a cache holds and sends the small form."""

    dtype: str
    shape: tuple[int, ...]
    deflated: bytes


@dataclass(frozen=True)
class Encoded:
    """Nodes that many views hold, encoded once."""

    parts: list[bytes]


def pack(array: NDArray[Any]) -> Packed:
    array = for_browser(array)
    return Packed(array.dtype.name, array.shape, zlib.compress(array.data, FASTEST))


def unpack(packed: Packed) -> NDArray[Any]:
    return np.frombuffer(zlib.decompress(packed.deflated), packed.dtype).reshape(packed.shape)


def for_browser(array: NDArray[Any]) -> NDArray[Any]:
    """Bytes where the values fit in one, float32 where it was asked for, otherwise float64."""
    if array.dtype not in (np.uint8, np.float32):
        small = array.dtype.kind in "biu" and ((array >= 0) & (array <= 255)).all()
        array = array.astype(np.uint8 if small else np.float64, copy=False)
    return np.ascontiguousarray(array)


def encode(view: dict[str, Any]) -> bytes:
    return b"".join(len(part).to_bytes(4, "little") + part for part in encoded(view).parts)


def encoded(view: Any) -> Encoded:
    parts: list[bytes] = []

    def describe(value: Any) -> Any:
        if isinstance(value, Packed):
            parts.append(value.deflated)
            return {"$array": value.dtype, "shape": value.shape, "part": len(parts) - 1}
        if isinstance(value, Encoded):
            parts.extend(value.parts)
            return {"$encoded": len(parts) - len(value.parts)}
        if isinstance(value, np.generic):
            return value.item()
        array = for_browser(value)
        text = base64.b64encode(array.data).decode()
        return {"$array": array.dtype.name, "shape": array.shape, "base64": text}

    text = orjson.dumps(view, default=describe, option=orjson.OPT_PASSTHROUGH_DATACLASS)
    return Encoded([zlib.compress(text, FASTEST), *parts])
