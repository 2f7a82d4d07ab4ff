"""A student without a browser: one websocket that sends what a browser once sent."""

import asyncio
import json
import random
import time
import zlib
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from itertools import cycle, islice

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from knn_lab.paths import URL_PATHS

POLL = 0.06  # seconds, as in widgets/requests.js
GIVE_UP = 60


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)  # seconds
    errors: list[str] = field(default_factory=list)


@dataclass
class Student:
    socket: ClientConnection
    tally: Tally

    async def ask(self, message: bytes, seed: int | None = None, to_the_end: bool = True) -> None:
        """Time one input. Where the server answers "not yet", ask again as the browser does."""
        start = time.perf_counter()
        async with asyncio.timeout(GIVE_UP):
            await self.socket.send(renewed(message, seed))
            while await self.reply_is_partial() and to_the_end:
                await asyncio.sleep(POLL)
                await self.socket.send(renewed(message, seed, events=[]))
        self.tally.waits.append(time.perf_counter() - start)

    async def reply_is_partial(self) -> bool:
        view = b""
        while True:
            message = ForwardMsg.FromString(await self.socket.recv(decode=False))
            element = message.delta.new_element
            if element.HasField("bidi_component"):
                data = element.bidi_component.bytes
                view = zlib.decompress(data[4 : 4 + int.from_bytes(data[:4], "little")])
            if element.HasField("exception") or message.HasField("page_not_found"):
                self.tally.errors.append(str(message))
            if message.HasField("script_finished"):
                if b'"role":"alert"' in view:
                    self.tally.errors.append("The page shows a notice")
                return b'"pending":true' in view


def renewed(recorded: bytes, seed: int | None, **changes: object) -> bytes:
    """The recorded message as a new request, with this student's own seed if there is one."""
    message = BackMsg.FromString(recorded)
    for widget in message.rerun_script.widget_states.widgets:
        if '"request"' in widget.json_value:
            request = json.loads(widget.json_value)["request"] | changes
            request["id"] = str(random.random())
            if seed is not None:
                request["link"]["seed"] = str(seed)
            widget.json_value = json.dumps({"request": request})
    return message.SerializeToString()


@asynccontextmanager
async def student(port: int, tally: Tally) -> AsyncIterator[Student]:
    address = f"ws://127.0.0.1:{port}/_stcore/stream"
    options = {"open_timeout": GIVE_UP, "ping_interval": None, "max_size": None, "proxy": None}
    async with connect(address, subprotocols=["streamlit"], **options) as socket:
        yield Student(socket, tally)


async def together(tally: Tally, visits: Iterable) -> Tally:
    """A visit that breaks off counts as an error, and the others go on."""
    for outcome in await asyncio.gather(*visits, return_exceptions=True):
        if isinstance(outcome, OSError | WebSocketException):
            tally.errors.append(repr(outcome))
        elif outcome is not None:
            raise outcome
    return tally


async def arrive_together(port: int, size: int) -> Tally:
    """The students spread over all pages, and each is timed to the first reply."""
    tally = Tally()

    async def visit(path: str) -> None:
        opening = BackMsg(rerun_script={"page_name": path.strip("/")}).SerializeToString()
        async with student(port, tally) as one:
            await one.ask(opening, to_the_end=False)

    return await together(tally, map(visit, islice(cycle(URL_PATHS), size)))
