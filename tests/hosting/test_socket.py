"""The socket and the upload route, on a real server on loopback."""

import gc
import json
import socket
import time
import zlib
from functools import partial
from http.client import HTTPConnection
from queue import Queue
from threading import Event, Thread
from weakref import WeakSet

import pytest
import uvicorn
from starlette.applications import Starlette
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from knn_core.pieces import pace
from knn_lab.server import socket as live
from knn_lab.server import transfers
from knn_lab.ui.sliders import knn_sliders
from knn_lab.work import cache, files

STUCK = 30  # seconds
TOKEN, FILE = "a" * 32, "b" * 32
REQUEST = {"id": "1", "lesson": "movies", "language": "en", "state": {}, "actions": [], "files": []}
ACTION = {"id": "a", "changes": {}}


@pytest.fixture(scope="module")
def port():
    app = Starlette(routes=[live.ROUTE, *transfers.ROUTES])
    server = uvicorn.Server(uvicorn.Config(app, log_config=None, lifespan="off"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield listener.getsockname()[1]
        server.should_exit = True
        thread.join(STUCK)


@pytest.fixture(autouse=True)
def empty_lesson(monkeypatch):
    monkeypatch.setattr(live, "run_lesson", lambda board: None)


def tab(port, origin=None, token=TOKEN):
    return connect(f"ws://127.0.0.1:{port}/lab/socket?visitor={token}", origin=origin, proxy=None)


def view(connection):
    while isinstance(data := connection.recv(STUCK), str):
        pass  # a heartbeat
    return json.loads(zlib.decompress(data[4 : 4 + int.from_bytes(data[:4], "little")]))


def ask(connection):
    connection.send(json.dumps(REQUEST))
    return view(connection)


def post(port, headers, body=None):
    """Without a body, an answer shows that the server did not wait for one."""
    connection = HTTPConnection("127.0.0.1", port, timeout=STUCK)
    connection.request("POST", f"/lab/upload?visitor={TOKEN}&id={FILE}", body, headers)
    status = connection.getresponse().status
    connection.close()
    return status


@pytest.mark.parametrize("origin", ["http://elsewhere.test", "http://127.0.0.1:1", "null"])
def test_another_site_can_use_neither(port, origin):
    with pytest.raises(InvalidStatus, match="403"), tab(port, origin):
        pass
    assert post(port, {"Origin": origin, "Content-Length": "3"}) == 403


def test_the_apps_own_page_can_use_both(port):
    origin = f"http://127.0.0.1:{port}"
    with tab(port, origin) as connection:
        assert ask(connection)["id"] == "1"
    assert post(port, {"Origin": origin}, b"a,b") == 204
    assert files.get((TOKEN, FILE)).data == b"a,b"
    assert not files.arriving
    files.forget(TOKEN)


def test_an_upload_past_a_limit_is_refused_unread(port, monkeypatch):
    assert post(port, {"Content-Length": str(transfers.MOST_BYTES + 1)}) == 413
    assert post(port, {"Transfer-Encoding": "chunked"}) == 400
    assert post(port, {"Transfer-Encoding": "chunked", "Content-Length": "1"}) == 400
    monkeypatch.setattr(transfers, "LONGEST", 0)
    assert post(port, {"Content-Length": "11"}) == 400
    monkeypatch.setattr(files, "MOST_BYTES_EACH", 10)
    assert post(port, {"Content-Length": "11"}) == 507
    assert not files.arriving


def test_junk_in_place_of_a_whole_store_is_ignored(port):
    with tab(port) as connection:
        connection.send(json.dumps(REQUEST | {"state": {"kept": "junk", "own": [7]}}))
        assert view(connection)["changes"] == {}


CHANGES = [
    *({key: 7} for key in REQUEST),
    *({"lesson": "../app"}, {"language": "xx"}, {"actions": [ACTION] * 21}, {"actions": [7]}),
    *({"state": state} for state in ({"link": {"k": 7}}, {"other": {}})),
    *({"actions": [ACTION | {key: 7}]} for key in ("id", "changes", "event", "gesture")),
    {"actions": [ACTION | {"event": {"name": 7}}]},
    {"actions": [ACTION | {"changes": {"link": 7}}]},
    {"actions": [ACTION | {"changes": {"own": {"a": json.loads("[" * 300 + "]" * 300)}}}]},
]
MALFORMED = ["", "{", "[]", b"\0", "[" * 10**5, *(json.dumps(REQUEST | each) for each in CHANGES)]
BAD = [*((message, 1007) for message in MALFORMED), (" " * (live.LONGEST_MESSAGE + 1), 1009)]


@pytest.mark.parametrize(("message", "code"), BAD, ids=range(len(BAD)))
def test_a_bad_message_closes_its_own_socket_and_no_other(port, message, code):
    with tab(port) as bystander, tab(port) as sender:
        sender.send(message)
        with pytest.raises(ConnectionClosed) as closed:
            view(sender)
        assert closed.value.rcvd.code == code
        assert ask(bystander)["id"] == "1"


@pytest.mark.parametrize("stays", [True, False])
def test_slow_work_is_pushed_or_else_stops_when_its_tab_closes(port, monkeypatch, stays):
    gate, news = Event(), Queue()

    def slow():
        news.put("started")
        try:
            while not gate.wait(0.001):
                pace.get().between_pieces()
            return "ready"
        finally:
            news.put("ended")

    def lesson(board):
        board.notices += filter(None, [board.later(slow)])

    monkeypatch.setattr(live, "run_lesson", lesson)
    with tab(port) as connection:
        assert ask(connection)["pending"]
        assert news.get(timeout=STUCK) == "started"
        if stays:
            gate.set()
            assert view(connection)["notices"] == ["ready"]
    assert news.get(timeout=STUCK) == "ended"


def test_a_view_for_one_k_is_completed_unasked(port, monkeypatch):
    monkeypatch.setattr(live, "run_lesson", partial(knn_sliders, rows=3, k=2, one_k_first=True))
    with tab(port) as connection:
        connection.send(json.dumps(REQUEST | {"actions": [ACTION]}))
        moving, at_rest = view(connection), view(connection)
    assert (moving["ks"], moving["followsK"]) == ([2], True)
    assert (at_rest["ks"], at_rest["followsK"]) == ([1, 2, 3], False)


def test_an_open_tab_keeps_no_result_that_the_cache_has_let_go(port, monkeypatch):
    alive = WeakSet()

    class Table:
        def __init__(self):
            alive.add(self)

    def lesson(board):
        board.part("table", board.later(Table))

    monkeypatch.setattr(live, "run_lesson", lesson)
    with tab(port) as connection:
        shown = ask(connection)
        while shown["pending"]:
            shown = view(connection)
        assert alive
        cache.results.clear()
        deadline = time.monotonic() + STUCK
        while alive and time.monotonic() < deadline:
            gc.collect()
        assert not alive
