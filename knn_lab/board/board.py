"""What a lesson reads its input from, and puts its picture, answer and controls on."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from knn_lab.background import result_within
from knn_lab.board.i18n import t
from knn_lab.board.link import Link
from knn_lab.board.nodes import Node, h

Result = TypeVar("Result")

PATIENCE = 0.15  # seconds that a reply waits for slow work, before it goes without


@dataclass(frozen=True)
class Fact:
    """Something on the page that a guess-first task can ask about, at the current settings."""

    value: str | float  # one of `options`, or a number
    text: str  # the value with its evidence: "Action (2 of 3)"
    options: Mapping[str, str] = field(default_factory=dict)  # each value's label


class Region(list[Node]):
    def __call__(self, *nodes: Node) -> None:
        self.extend(nodes)


class Board:
    """One run of one lesson. The server remembers nothing between runs: the browser does."""

    def __init__(
        self,
        lesson: str,
        link: Mapping[str, str | None],
        own: Mapping[str, Any] | None = None,
        events: Sequence[dict[str, Any]] = (),
    ) -> None:
        self.lesson = lesson
        self.link = Link(link)
        self.own = dict(own or {})  # this visitor's, never in a link; replace values to change them
        self.all_events = events

        self.top, self.sliders, self.controls = Region(), Region(), Region()
        self.picture, self.results, self.more = Region(), Region(), Region()
        self.below: list[Callable[[], object]] = []  # Streamlit's own elements, drawn if shown
        self.notices: list[str] = []
        self.tabs: dict[str, str] = {}
        self.first_tab: str | None = None
        self.facts: dict[str, Fact] = {}
        self.parameters: dict[str, str] = {}  # for the reference, where not the default
        self.download: dict[str, Any] | None = None

        self.ks, self.k, self.w, self.p = [1], 1, 0.0, 2.0  # until `knn_sliders` sets them
        self.follows_k = False  # set it where something needs Python for each k
        self.hiding = False
        self.failed = False  # the last controls stay, so that the visitor can go back
        self.pending = False  # the picture or a number waits for slow work
        self.pending_aside = False  # only something in a tab does

    def events(self, name: str) -> list[dict[str, Any]]:
        """What the user did to the button or widget of this name since the last run."""
        return [event for event in self.all_events if event["name"] == name]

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
        patience: float = PATIENCE,
        lane: str = "",
    ) -> Result | None:
        """A slow call's cached result, or None for now. The lesson runs again until it is ready."""
        result = result_within(patience, function, *arguments, lane=lane)
        self.pending |= result is None
        return result

    def save(self, name: str, data: bytes) -> None:
        """Hand the browser a file to download, in answer to an event."""
        self.download = {"name": name, "data": np.frombuffer(data, np.uint8)}


def progress() -> Node:
    return h("progress", aria_label=t("common.working"))
