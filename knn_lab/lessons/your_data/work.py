"""Each stage of this lesson needs the one before, so it stops at the first that is not ready."""

from typing import TypeVar

import pyarrow

Result = TypeVar("Result")

# Arrow's own allocator keeps what each thread has freed, and every job has a thread.
pyarrow.set_memory_pool(pyarrow.system_memory_pool())


class NotReady(Exception):
    """The browser keeps the last picture until the lesson gets further."""


def ready(result: Result | None) -> Result:
    """Around `board.later` or `board.upload`."""
    if result is None:
        raise NotReady
    return result
