"""A student without a browser, on loopback: one client for this version, and one for the release.

    async with Student.visit(port, "dating", seed="7") as student:
        seconds = await student.do(link={"p": "3"})

A client reads only the few values around a view's nodes, since it shares the server's cores.
"""

import asyncio
import http.client
import time
import zlib
from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from typing import Any, Self
from urllib.parse import urlencode
from uuid import uuid4

import orjson
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

Values = dict[str, Any]
CONNECTION: Values = {"open_timeout": 60, "ping_interval": None, "max_size": None, "proxy": None}


class Client(ABC):
    """Each input gives the seconds until its answer. A notice on the page is an error."""

    socket: ClientConnection

    def __init__(self, port: int, lesson: str, link: Values) -> None:
        self.port, self.lesson, self.token = port, lesson, uuid4().hex
        self.state: Values = {"link": link, "own": {}, "carried": {}, "kept": {}}
        self.progress: list[float] = []  # every share of slow work that the server reported

    @classmethod
    @asynccontextmanager
    async def visit(cls, port: int, lesson: str, **link: str) -> AsyncIterator[Self]:
        """Opens the lesson at this link, as far as the first reply."""
        student = cls(port, lesson, link)
        async with student.connection() as student.socket:
            await student.open()
            yield student

    async def do(
        self,
        link: Values | None = None,
        own: Values | None = None,
        event: Values | None = None,
        to_the_end: bool = True,
        passing: bool = False,
    ) -> float:
        """`to_the_end` also waits for slow work that the picture or a number needs."""
        start = time.perf_counter()
        view = await self.ask(link or {}, own or {}, event, passing)
        while to_the_end and view["pending"]:
            view = await self.next_view()
        return time.perf_counter() - start

    @abstractmethod
    def connection(self) -> connect: ...

    @abstractmethod
    async def open(self) -> None: ...

    @abstractmethod
    async def ask(self, link: Values, own: Values, event: Values | None, passing: bool) -> Values:
        """The first reply to one input."""

    @abstractmethod
    async def next_view(self) -> Values: ...

    @abstractmethod
    async def make_way(self, passing: "asyncio.Future[Any]") -> None:
        """What the browser does about a part of a stroke that is unanswered at pen-up."""

    @abstractmethod
    async def upload(self, data: bytes) -> None:
        """Sends a table, and waits until the page shows its results."""


class Student(Client):
    """Speaks as widgets/requests.js does."""

    def connection(self) -> connect:
        return connect(f"ws://127.0.0.1:{self.port}/lab/socket?visitor={self.token}", **CONNECTION)

    async def open(self) -> None:
        self.actions: list[Values] = []
        self.files: list[str] = []
        await self.do(to_the_end=False)

    async def ask(self, link: Values, own: Values, event: Values | None, passing: bool) -> Values:
        self.latest = uuid4().hex
        action = {"id": self.latest, "changes": {"link": link, "own": own}, "event": event}
        if link or own or event:
            self.actions.append(action | {"gesture": event and self.token, "passing": passing})
        request = {"id": self.latest, "lesson": self.lesson, "language": "en", "passing": passing}
        request |= {"state": self.state, "actions": self.actions, "files": self.files}
        await self.socket.send(orjson.dumps(request), text=True)
        return await self.next_view()

    async def next_view(self) -> Values:
        while True:
            message = await self.socket.recv()
            if isinstance(message, str):
                share = orjson.loads(message)["progress"]
                self.progress += [] if share is None else [share]
                continue
            text = first_part(message)
            if (outcome := text.rfind(f'"id":"{self.latest}","applied"'.encode())) >= 0:
                break
        view = before_nodes(text) | orjson.loads(b"{" + text[outcome:])
        if view["notices"]:
            raise RuntimeError(f"The page says: {view['notices']}")
        self.actions = [action for action in self.actions if action["id"] not in view["applied"]]
        for scope, changes in view["changes"].items():
            self.state[scope] = merged(self.state[scope], changes)
        return view

    async def make_way(self, passing: "asyncio.Future[Any]") -> None:
        passing.cancel()
        await asyncio.wait([passing])

    async def upload(self, data: bytes) -> None:
        sent = {"id": uuid4().hex, "name": "table.csv", "size": len(data)}
        self.files.append(sent["id"])
        view = await self.ask({}, {"upload-table": sent}, None, False)
        if view["wants"]:
            await asyncio.to_thread(self.post, sent, data)
            view = await self.ask({}, {}, None, False)
        while view["unfinished"]:
            view = await self.next_view()
        if self.state["link"].get("data") != "yours":
            raise RuntimeError(f"The table was refused: {self.state['own'].get('upload-table')}")

    def post(self, sent: Values, data: bytes) -> None:
        query = urlencode({"visitor": self.token, "id": sent["id"], "name": sent["name"]})
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as server:
            server.request("POST", f"/lab/upload?{query}", data)
            if (status := server.getresponse().status) != 204:
                raise RuntimeError(f"The upload was answered with {status}")


class ReleaseStudent(Client):
    """Speaks as the release's widgets do: each request reruns a Streamlit fragment."""

    POLL = 0.06  # seconds
    PIECE = 2**20  # bytes of an upload

    def connection(self) -> connect:
        address = f"ws://127.0.0.1:{self.port}/_stcore/stream"
        return connect(address, subprotocols=["streamlit"], **CONNECTION)

    async def open(self) -> None:
        page = "" if self.lesson == "movies" else self.lesson.replace("_", "-")
        self.rerun = {"page_name": page, "query_string": urlencode(self.state["link"])}
        await self.run()

    async def ask(self, link: Values, own: Values, event: Values | None, passing: bool) -> Values:
        event = event or ({"name": "pad"} if "strokes" in own else None)
        self.state["own"] |= own
        request = {"id": uuid4().hex, "link": self.state["link"] | link, "own": self.state["own"]}
        value = orjson.dumps({"request": request | {"events": [event] if event else []}})
        return await self.run(widgets=[{"id": self.widget, "json_value": value}])

    async def next_view(self) -> Values:
        await asyncio.sleep(self.POLL)
        return await self.ask({}, {}, None, False)

    async def run(self, **widgets: Any) -> Values:
        rerun = BackMsg(rerun_script=self.rerun | {"widget_states": widgets})
        await self.socket.send(rerun.SerializeToString())
        text = b""
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = message.delta.new_element
            if message.HasField("navigation"):
                self.rerun["page_script_hash"] = message.navigation.page_script_hash
            if element.bidi_component.component_name == "knn_lab_board":
                self.widget = element.bidi_component.id
                self.rerun["fragment_id"] = message.delta.fragment_id
                text = first_part(element.bidi_component.bytes)
            if element.HasField("exception") or b'"role":"alert"' in text:
                raise RuntimeError("The page shows an error or a notice")
            if message.HasField("script_finished") and text:
                view = before_nodes(text)
                self.state["link"] = view["link"]
                self.state["own"] |= view["ownChanges"]
                return view

    async def make_way(self, passing: "asyncio.Future[Any]") -> None:
        await passing

    async def upload(self, data: bytes) -> None:
        sent = {"name": "table", "id": uuid4().hex, "file": "table.csv", "size": len(data)}
        for offset in range(0, len(data), self.PIECE):
            text = b64encode(data[offset : offset + self.PIECE]).decode()
            own = {} if offset else {"awaited_table": sent["id"]}
            view = await self.ask({}, own, sent | {"offset": offset, "data": text}, False)
        while view["asksAgain"]:
            view = await self.next_view()


def first_part(message: bytes) -> bytes:
    return zlib.decompress(message[4 : 4 + int.from_bytes(message[:4], "little")])


def before_nodes(text: bytes) -> Values:
    return orjson.loads(text[: text.index(b',"nodes":')] + b"}")


def merged(values: Values, changes: Values) -> Values:
    return {key: value for key, value in (values | changes).items() if value is not None}
