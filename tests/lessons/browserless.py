"""A tab's part of the live loop, for tests that need no server."""

from concurrent.futures import wait
from urllib.parse import parse_qsl
from uuid import uuid4

from knn_lab.board.i18n import language
from knn_lab.board.request import Action, Request
from knn_lab.board.respond import respond
from knn_lab.board.visitor import Visitor
from knn_lab.ui.frame import framed
from knn_lab.work import files


class Tab:
    may_fail = False

    def __init__(self, lang="en", kept=None):
        self.lang, self.visitor = lang, Visitor()
        self.state = {"link": {}, "own": {}, "carried": {}, "kept": kept or {}}
        self.held, self.saved = {}, []

    def open(self, name, query="", own=None, events=()):
        link = dict(parse_qsl(query)) if isinstance(query, str) else query
        self.lesson, self.state = name, self.state | {"link": link, "own": own or {}}
        return self.do(*(Action(uuid4().hex, {}, event, uuid4().hex) for event in events))

    def press(self, name, **details):
        return self.do(Action(uuid4().hex, {}, {"name": name, **details}, uuid4().hex))

    def set(self, **link):
        return self.do(Action(uuid4().hex, {"link": link}, None, uuid4().hex))

    def keep(self, **own):
        return self.do(Action(uuid4().hex, {"own": own}))

    def upload(self, field, data, name="mine.csv"):
        sent = {"id": uuid4().hex, "name": name, "size": len(data)}
        self.held[sent["id"]] = files.File(name, data)
        return self.keep(**{f"upload-{field}": sent})

    def do(self, *actions):
        """Gives the board, once nothing is pending."""
        language.set(self.lang)
        request = Request(self.lesson, self.state, actions, self.lang, files=tuple(self.held))
        while True:
            reply = respond(framed, request, self.visitor)
            board, request = reply.board, reply.rest
            assert self.may_fail or not board.failed, "the lesson failed: see the log"
            self.state = request.state
            self.saved += [files.download(each["ticket"]) for each in reply.downloads]
            for name in board.needs.uploads:
                files.put((self.visitor.token, name), self.held[name])
            wait([self.visitor.jobs[key].future for key in board.needs.unfinished])
            if not board.needs.uploads and not board.needs.unfinished:
                return board
