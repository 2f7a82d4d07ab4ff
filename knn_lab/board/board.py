"""What a lesson reads its input from, and puts its picture, answer and controls on."""

import time
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Future, wait
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from knn_core import InputError
from knn_core.pieces import pace
from knn_lab.board.link import Link
from knn_lab.board.nodes import Node
from knn_lab.board.request import Request, State, Values, changed
from knn_lab.board.visitor import Visitor
from knn_lab.work import cache, files, jobs, lines
from knn_lab.work.files import File

Result = TypeVar("Result")

PATIENCE = 0.15  # seconds that a reply waits for slow work, before it goes without


@dataclass(frozen=True)
class Fact:
    """Something on the page that a guess-first task can ask about, at the current settings."""

    value: str | float  # one of `options`, or a number
    text: str  # the value with its evidence: "Action (2 of 3)"
    options: Mapping[str, str] = field(default_factory=dict)  # each value's label
    also_sound: tuple[str, ...] = ()  # other options that good reasoning could lead to


class Region(list[Node]):
    def __call__(self, *nodes: Node) -> None:
        self.extend(nodes)

    def slot(self) -> "Region":
        """Keeps this place for something that can only be worked out later."""
        self.append(place := Region())
        return place


@dataclass
class Needs:
    """What a view waits for."""

    deadline: float
    asked: set[Hashable] = field(default_factory=set)  # jobs, finished or not
    unfinished: set[Hashable] = field(default_factory=set)
    failed: set[Hashable] = field(default_factory=set)
    news: set[Future[None]] = field(default_factory=set)  # that would change it
    uploads: set[str] = field(default_factory=set)
    pending: bool = False  # the picture or a number does
    aside: bool = False  # something else does

    @property
    def waiting(self) -> bool:
        return self.pending or self.aside


class Board:
    """One run of one lesson. The server remembers nothing between runs: the browser does.

    `link` is the URL. `own` belongs to this view, such as a drawing; `carried` goes along to the
    tab's other lessons; and `kept` lasts in the browser. Replace their values to change them.
    """

    def __init__(self, request: Request, visitor: Visitor, event: Values | None = None) -> None:
        self.request, self.visitor, self.lesson = request, visitor, request.lesson
        self.link = Link(request.state["link"])
        self.own, self.carried, self.kept = (
            dict(request.state[scope]) for scope in ("own", "carried", "kept")
        )
        self.event, self.event_was_read, self.is_edit = event, False, True

        self.action = ""  # the event's id, the same each time that a browser sends it

        self.heading, self.top, self.sliders, self.controls = Region(), Region(), Region(), Region()
        self.picture, self.results, self.more, self.foot = Region(), Region(), Region(), Region()
        self.under_sliders = Region()
        self.notices: list[str] = []
        self.not_in_link: list[str] = []  # what of this view a copied link leaves out
        self.title, self.lead, self.has_tabs = "", "", True
        self.classes: list[str] = []  # for the style sheets
        self.tabs: dict[str, str] = {}
        self.first_tab: str | None = None
        self.facts: dict[str, Fact] = {}
        self.parts: dict[str, Callable[[], Node]] = {}  # what a step or a question may show
        self.parameters: dict[str, str] = {}  # for the reference, where not the default
        self.downloads: list[dict[str, str]] = []

        self.k, self.w, self.p = 1, 0.0, 2.0  # until `knn_sliders` sets them
        self.k_stops, self.ks = [1], [1]  # of the slider, and those that this view has results for
        self.one_k_will_do = False  # for now: see `respond`
        self.follows_k = False  # set it where something needs Python for each k
        self.hiding = False
        self.failed = False  # the last controls stay, so that the visitor can go back
        self.needs = Needs(deadline=time.monotonic() + PATIENCE)

    @property
    def state(self) -> State:
        scopes = {"own": self.own, "carried": self.carried, "kept": self.kept}
        return changed({"link": self.link.values, **scopes}, {})

    @property
    def pending(self) -> bool:
        return self.needs.pending

    @property
    def lacks_some_k(self) -> bool:
        return self.ks != self.k_stops

    def unseen(self, lesson: str, link: Mapping[str, str]) -> "Board":
        """A board on which to work something out at other settings. This one waits with it."""
        state = self.state | {"link": dict(link), "own": {}}
        other = Board(replace(self.request, lesson=lesson, state=state), self.visitor)
        other.needs = self.needs
        return other

    def events(self, name: str) -> list[Values]:
        """What the user has just done to the button or widget of this name."""
        if self.event is None or self.event["name"] != name:
            return []
        self.event_was_read = True
        return [self.event]

    def part(self, name: str, node: Node) -> Node:
        """Gives the node back, and lets a step of the course ask for it by this name."""
        self.parts[name] = lambda: node
        return node

    def part_named(self, name: str, file: str, table: str) -> Node:
        """`file` and `table` say who asks. A part that is still pending is None."""
        parts: dict[str, Callable[[], Node]] = {
            "picture": self.picture.copy,
            "results": self.results.copy,
        }
        parts |= self.parts
        if name not in parts and not self.pending:
            known = ", ".join(parts)
            raise InputError("authored_unknown", file=file, table=table, key=name, known=known)
        return parts[name]() if name in parts else None

    def tab(self, name: str, label: str, may_start_open: bool = True) -> bool:
        """Add a tab under the lesson. If it is open, put its content in `more`."""
        self.tabs[name] = label
        if may_start_open:
            self.first_tab = self.first_tab or name
        return self.open_tab == name

    @property
    def open_tab(self) -> str | None:
        return self.link.values.get("tab", self.first_tab)

    def later(
        self,
        function: Callable[..., Result],
        *arguments: Hashable,
        aside: bool = False,
        mostly_python: bool = False,
    ) -> Result | None:
        """A slow call's cached result, or None for now: the lesson runs again when it is ready.

        `aside` says that the picture and its numbers do not need it. Calls that are
        `mostly_python` run one at a time, since two would only fight over the interpreter.
        """
        if cache.holds(function, *arguments):
            return cache.call(function, *arguments)
        at_once = 1 if mostly_python else lines.AT_ONCE
        key, task = jobs.join(self.visitor, function, *arguments, at_once=at_once)
        self.visitor.jobs[key] = task
        self.needs.asked.add(key)
        if (patience := self.needs.deadline - time.monotonic()) > 0:
            pace.get().step_aside()
            wait([task.future], patience)
        if task.future.done():
            if task.future.exception():
                self.needs.failed.add(key)
            return task.future.result()
        self.needs.unfinished.add(key)
        self.wait(aside)
        return None

    def wait(self, aside: bool) -> None:
        self.needs.aside |= aside
        self.needs.pending |= not aside

    def watch(self, news: Future[None]) -> None:
        """Run the lesson again when this is done, though the view does not wait for it."""
        self.needs.news.add(news)

    def hurry(self) -> None:
        """Answer without waiting for any slow call."""
        self.needs.deadline = 0

    def upload(self, sent: Mapping[str, Any], aside: bool = False) -> File | None:
        """A file that the browser has announced, or None while it is on its way."""
        if file := files.get(key := (self.visitor.token, sent["id"])):
            return file
        if sent["id"] not in self.request.files:
            raise InputError("upload_lost", name=sent["name"])
        if key not in files.arriving:  # or it has its room already
            files.check_room(self.visitor.token, sent["size"])
        self.needs.uploads.add(sent["id"])
        self.wait(aside)
        return None

    def discard(self, sent: Mapping[str, Any]) -> None:
        files.drop((self.visitor.token, sent["id"]))

    def keep_results_private(self) -> None:
        """For the rest of this run, cached results are this visitor's alone, and go with them."""
        cache.owner.set(self.visitor.token)

    def save(self, name: str, data: bytes) -> None:
        """Hand the browser a file to download, in answer to an event."""
        self.downloads.append({"name": name, "ticket": files.offer(File(name, data))})
