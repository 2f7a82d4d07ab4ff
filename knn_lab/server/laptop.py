"""Lifts the limits that macOS and Windows put on a server."""

import asyncio
import errno
import io
import socket
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

OPEN_FILES = 10_240  # macOS refuses more than this, its OPEN_MAX
# Python's errno for a connection that was reset or aborted, and two that it reports as EINVAL:
# ERROR_NETNAME_DELETED and ERROR_CONNECTION_ABORTED.
LOST_ERRNOS = (errno.ECONNRESET, errno.ECONNABORTED, errno.ENOTCONN)
LOST_WINERRORS = (64, 1236)

Accept = Callable[[socket.socket], Awaitable[Any]]


def write_any_text() -> None:
    """Windows gives redirected output a code page that lacks Chinese, or the QR code's blocks."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def allow_a_class() -> None:
    """Call in the server's event loop, before it listens."""
    if sys.platform != "win32":
        raise_open_file_limit()
    if proactor := getattr(asyncio.get_running_loop(), "_proactor", None):
        proactor.accept = past_lost_connections(proactor.accept)


if sys.platform != "win32":
    import resource

    def raise_open_file_limit() -> None:
        """macOS starts a program with 256, and each browser takes up to seven."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if hard == resource.RLIM_INFINITY else min(OPEN_FILES, hard)
        if soft != resource.RLIM_INFINITY and soft < wanted:
            with suppress(ValueError, OSError):  # a managed machine may allow no more
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def past_lost_connections(accept: Accept) -> Accept:
    """Windows' loop closes its listener on any failed accept, even if a phone just hung up.

    The other loop, the selector, does not, but it takes only 512 sockets.
    """

    async def next_connection(listener: socket.socket) -> Any:
        while True:
            try:
                return await accept(listener)
            except OSError as error:
                lost = error.errno in LOST_ERRNOS or getattr(error, "winerror", 0) in LOST_WINERRORS
                if not lost or listener.fileno() == -1:
                    raise
            await asyncio.sleep(0)

    return lambda listener: asyncio.ensure_future(next_connection(listener))
