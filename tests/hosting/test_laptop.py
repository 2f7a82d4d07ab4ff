"""macOS's limit on open files and Windows' event loop, both simulated."""

import asyncio
import socket
import sys
from asyncio.proactor_events import BaseProactorEventLoop
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from http.client import HTTPConnection
from unittest.mock import Mock

import pytest

from knn_lab.server import laptop
from tests.browser.server import FROM_CLONE, running_app


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
def test_sixty_browsers_are_served_from_a_limit_of_256_open_files(data_folder):
    laptop.raise_open_file_limit()  # for this end of the connections
    limited = ("sh", "-c", 'ulimit -S -n 256 && exec "$@"', "sh", *FROM_CLONE)
    with running_app(data_folder, command=limited) as app, ExitStack() as stack:
        connections = [HTTPConnection("127.0.0.1", app.port, timeout=60) for _ in range(60 * 7)]
        for connection in connections:
            stack.callback(connection.close)
            connection.connect()
        for connection in connections:
            connection.request("GET", "/")
        assert {connection.getresponse().status for connection in connections} == {200}


def windows_error(number):
    error = OSError(22, "from Windows")
    error.winerror = number
    return error


async def serve_after(error, mended):
    """CPython's own accepting code, on a proactor whose first accept fails and second succeeds."""
    loop = asyncio.get_running_loop()
    failed, accepted, waiting = accepts = [loop.create_future() for _ in range(3)]
    failed.set_exception(error)
    accepted.set_result((Mock(), "a phone"))
    loop._proactor = Mock(accept=Mock(side_effect=accepts))
    windows = Mock(_proactor=loop._proactor, _accept_futures={}, call_soon=loop.call_soon)
    windows.is_closed.return_value = False
    if mended:
        laptop.allow_a_class()
    with socket.socket() as listener:
        BaseProactorEventLoop._start_serving(windows, Mock(), listener)
        for _ in range(20):
            await asyncio.sleep(0)
        outcome = listener.fileno() != -1, windows._make_socket_transport.call_count
        for future in windows._accept_futures.values():  # as at shutdown
            future.cancel()
        assert waiting.cancelled() == outcome[0]
    return outcome


@pytest.mark.skipif(sys.platform == "win32", reason="it would replace the real proactor")
@pytest.mark.parametrize(
    ("error", "mended", "listening_and_served"),
    [
        (windows_error(64), False, (False, 0)),
        (windows_error(64), True, (True, 1)),
        (ConnectionAbortedError(laptop.errno.ECONNABORTED, "aborted"), True, (True, 1)),
        (windows_error(10038), True, (False, 0)),  # the listener itself is broken
    ],
)
def test_an_aborted_connection_leaves_the_listener_open(error, mended, listening_and_served):
    with ThreadPoolExecutor() as thread:  # Playwright may hold this thread's event loop
        outcome = thread.submit(asyncio.run, serve_after(error, mended)).result()
    assert outcome == listening_and_served
