"""A picture with nothing behind it, so that a browser cannot know the answer to a question."""

from typing import Any

import numpy as np

from knn_lab.board.wire import Packed, unpack


def still(value: Any, frame: int, k: int, spoilers: bool) -> Any:
    """Nodes as they are for one k, and perhaps without those marked as `spoiler`."""
    if isinstance(value, list | tuple):
        return [still(item, frame, k, spoilers) for item in value]
    if not isinstance(value, dict):
        return value
    if not spoilers and value.get("attributes", value).get("spoiler"):
        return None
    if "$byK" in value:
        frames = value["$byK"]
        shown = (unpack(frames) if isinstance(frames, Packed) else frames)[frame]
        is_table = isinstance(shown, np.ndarray)  # the browser gets each frame as one flat row
        return shown.ravel() if is_table else still(shown, frame, k, spoilers)
    if "$firstK" in value:
        return still(value["$firstK"][:k], frame, k, spoilers)
    return {name: still(item, frame, k, spoilers) for name, item in value.items()}
