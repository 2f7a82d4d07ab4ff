"""The app's own WebSocket: a tab's requests in, and views out, pushed again as slow work ends."""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import orjson
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from knn_lab.board.request import Request, parse
from knn_lab.board.respond import Reply, respond
from knn_lab.board.visitor import Visitor
from knn_lab.paths import LESSONS
from knn_lab.server.guard import KEY_COOKIE, address_used, visitor_token
from knn_lab.server.lessons import run_lesson
from knn_lab.work import cache, files
from knn_lab.work.turns import Task, is_crowded

LONGEST_MESSAGE = 2**20  # characters
HEARTBEAT = 0.5  # seconds between signs of life while a tab waits
PASSING_DELAY = 1.0  # seconds; a finished stroke goes before one in progress
AT_REST = 0.2  # seconds without input, after which a view for one k is completed
GRACE = 10  # seconds that a visitor's results outlast their last tab, for a reload
REFUSED, MALFORMED, TOO_LARGE = 1008, 1007, 1009  # WebSocket closing codes

tabs: Counter[str] = Counter()


class Tab:
    def __init__(self, socket: WebSocket, token: str) -> None:
        self.socket = socket
        self.visitor = Visitor(token, socket.cookies.get(KEY_COOKIE, ""), address_used(socket))
        self.loop, self.wake = asyncio.get_running_loop(), asyncio.Event()
        self.request: Request | None = None
        self.task: Task | None = None
        self.awaited: list[Task] = []
        self.watched: set[Future[None]] = set()
        self.is_partial = False

    async def listen(self) -> int:
        """Keeps the newest request, until one must be refused. Gives the closing code."""
        kept: dict[str, Any] = {}
        while True:
            message = await self.socket.receive()
            if message["type"] == "websocket.disconnect":
                raise WebSocketDisconnect
            if len(text := message.get("text") or "") > LONGEST_MESSAGE:
                return TOO_LARGE
            try:
                request = parse(orjson.loads(text), kept)
            except ValueError:
                return MALFORMED
            if request.lesson not in LESSONS:
                return MALFORMED
            self.request, kept = request, request.state["kept"]
            if self.task and not self.task.started:
                self.task.cancel()
            self.wake.set()

    async def answer(self) -> None:
        while True:
            # In a crowd, the other k wait until their slider is moved.
            completing = self.is_partial and not (await self.is_overtaken(AT_REST) or is_crowded())
            if not completing:
                await self.until(self.wake, bool(self.awaited))
            self.wake.clear()
            if (request := self.request) is None:
                continue
            if request.passing and is_crowded() and await self.is_overtaken(PASSING_DELAY):
                continue  # a stroke in progress has waited for its end, instead of being read
            await self.reply_to(request, PASSING_DELAY * (request.passing or completing))

    async def reply_to(self, request: Request, delay: float) -> None:
        work, done = partial(respond, run_lesson, request, self.visitor), asyncio.Event()
        self.task = task = Task(work, delay).start()
        self.set_when_done(done, task.future)
        await self.until(done, is_working=True)
        self.task = None  # or its board would keep a table alive, outside the memory budget
        if task.future.cancelled() or self.request is not request:
            return
        if error := task.future.exception():  # not even its own state can be sent back
            logging.getLogger(__name__).error("A request had no answer", exc_info=error)
            self.request = None
            await self.socket.close(MALFORMED)
        else:
            await self.send(task.future.result())

    async def is_overtaken(self, seconds: float) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self.wake.wait(), seconds)
        return self.wake.is_set()

    async def send(self, reply: Reply) -> None:
        self.request = reply.rest
        unfinished = [self.visitor.jobs[key] for key in reply.board.needs.unfinished]
        for job in set(unfinished) - set(self.awaited):
            self.set_when_done(self.wake, job.future)
        for news in reply.board.needs.news - self.watched:
            self.set_when_done(self.wake, news)
        self.awaited, self.watched = unfinished, reply.board.needs.news
        will_change = reply.board.needs.waiting or reply.rest.passing
        self.is_partial = reply.board.lacks_some_k and not will_change
        await self.socket.send_bytes(reply.message)

    def set_when_done(self, event: asyncio.Event, future: Future[Any]) -> None:
        def wake(_: object) -> None:
            with suppress(RuntimeError):  # the server has stopped
                self.loop.call_soon_threadsafe(event.set)

        future.add_done_callback(wake)

    async def until(self, event: asyncio.Event, is_working: bool) -> None:
        """Waits, and meanwhile tells the browser that we are alive and how far the work is."""
        while not event.is_set():
            try:
                async with asyncio.timeout(HEARTBEAT if is_working else None):
                    await event.wait()
            except TimeoutError:
                shares = [job.progress for job in self.awaited if job.progress is not None]
                await self.socket.send_json({"progress": min(shares, default=None)})

    def close(self) -> None:
        if self.task:
            self.task.cancel()
            self.task.future.add_done_callback(lambda _: self.visitor.wait_only_for(set()))
        else:
            self.visitor.wait_only_for(set())


@contextmanager
def counted(token: str) -> Iterator[None]:
    def tidy() -> None:
        if token not in tabs:
            cache.forget(token)
        files.drop_unused(set(tabs))

    tabs[token] += 1
    try:
        yield
    finally:
        tabs[token] -= 1
        if not tabs[token]:
            del tabs[token]
        for seconds in (GRACE, files.KEPT_FOR + 1):
            asyncio.get_running_loop().call_later(seconds, tidy)


async def serve(socket: WebSocket) -> None:
    if (token := visitor_token(socket)) is None:
        return await socket.close(REFUSED)
    await socket.accept()
    tab = Tab(socket, token)
    answering = asyncio.create_task(tab.answer())
    try:
        with counted(token), suppress(WebSocketDisconnect):
            await socket.close(await tab.listen())
    finally:
        answering.cancel()
        tab.close()
        with suppress(asyncio.CancelledError, WebSocketDisconnect, RuntimeError):
            await answering


ROUTE = WebSocketRoute("/{sub_path:path}lab/socket", serve)
