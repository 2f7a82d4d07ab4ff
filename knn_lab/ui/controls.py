"""Controls. Each reads its setting from the link, puts itself on the board and gives the value."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from knn_core.commands import launcher
from knn_core.errors import InputError
from knn_core.scaling import SCALINGS, Scaling
from knn_core.vote import TIE_BREAKS, TieBreak
from knn_lab.board import Board, Region
from knn_lab.board.i18n import Option, language, t, worded
from knn_lab.board.link import as_text
from knn_lab.board.nodes import Node, h, widget
from knn_lab.paths import url_path

LARGEST_SEED = 10**15 - 1  # room for any student number
BOOK_SOURCES = ("book", "book_digits")


def buttons(
    board: Board,
    key: str,
    label: str,
    options: Mapping[Option, Node],
    default: Option | None = None,
    into: Region | None = None,
    classes: str = "",
) -> Option:
    """A choice among a few options, all in view."""
    chosen = board.link.choice(key, list(options), default)
    choices = [
        h(
            "button",
            text,
            click={"set": {key: option}},
            aria_pressed=str(option == chosen).lower(),
            data_testid=f"{key}-{option}",
        )
        for option, text in options.items()
    ]
    group = h("div.options", choices, role="group", aria_label=label)
    place(board, into, h(f"div.field {classes}", h("span", label), group, key=key))
    return chosen


def experiment(board: Board, options: Mapping[Option, str]) -> Option:
    """The choice, above the picture, of a page that shows one experiment at a time."""
    label = t("common.experiment")
    return buttons(board, "experiment", label, options, into=board.top, classes="experiments")


def select(
    board: Board,
    key: str,
    label: str,
    options: Mapping[Option, str],
    default: Option | None = None,
    into: Region | None = None,
) -> Option:
    """A choice from a list that drops down."""
    chosen = board.link.choice(key, list(options), default)
    choices = [h("option", text, value=option) for option, text in options.items()]
    field = h("select", choices, sets=key, value=chosen, data_testid=f"select-{key}")
    place(board, into, h("label.field", h("span", label), field, key=key))
    return chosen


def data_source(
    board: Board,
    options: Mapping[Option, str],
    into: Region | None = None,
    faults: Sequence[InputError] = (),
) -> Option:
    """Which data to use. The link always names it, since another machine's default may differ.

    `faults` says why installed files are not among the options.
    """
    board.notices.extend(fault.translate(language.get()) for fault in faults)
    asked = board.link.values.get("data", "")
    if asked in BOOK_SOURCES and asked not in options:
        board.notices.append(t("common.book_not_installed", launcher=launcher()))
        return next(iter(options))
    source = select(board, "data", t("common.data"), options, into=into)
    board.link.set(data=source)
    return source


def number_field(
    board: Board,
    key: str,
    label: str,
    default: float,
    limits: tuple[float, float],
    into: Region | None = None,
) -> float:
    value = board.link.number(key, default, *limits)
    place(board, into, typed_field(key, label, value, limits, step="any"))
    return value


def seed_field(board: Board, into: Region | None = None) -> int:
    seed = board.link.whole("seed", 0, 0, LARGEST_SEED)
    place(board, into, typed_field("seed", t("common.seed"), seed, (0, LARGEST_SEED), step="1"))
    return seed


def typed_field(key: str, label: str, value: float, limits: tuple[float, float], step: str) -> Node:
    low, high = map(as_text, limits)
    settings: dict[str, Any] = {"type": "number", "min": low, "max": high, "step": step}
    field = h("input", sets=key, value=as_text(value), data_testid=f"field-{key}", **settings)
    return h("label.field", h("span", label), field, key=key)


def slider(
    board: Board,
    key: str,
    label: str,
    stops: Sequence[float],
    default: float,
    text: Callable[[float], str] = as_text,
    into: Region | None = None,
) -> float:
    """A live slider over ascending stops."""
    value = slider_stop(board, key, stops, default)
    place(board, into, slider_node(key, label, stops, value, texts=[text(stop) for stop in stops]))
    return value


def slider_stop(board: Board, key: str, stops: Sequence[float], default: float) -> float:
    """The stop that is nearest to the link's value, with a notice if the two differ."""
    value, asked = (
        board.link.stop(key, stops, default),
        board.link.number(key, default, stops[0], stops[-1]),
    )
    if not math.isclose(asked, value) and asked != default:
        board.notices.append(
            t(
                "common.nearest_stop",
                key=key,
                asked=as_text(asked),
                used=as_text(value).replace("inf", "∞"),
            )
        )
        board.link.set(**{key: value})
    return value


def slider_node(key: str, label: str, stops: Sequence[float], value: float, **props: Any) -> Node:
    """The input's own value is `start` + `step` × the stop's place."""
    defaults = {"testid": f"slider-{key}", "start": 0, "step": 1, "marks": []}
    described = {"setting": key, "label": label, "value": as_text(value)}
    return widget("slider", key, defaults | described | {"stops": [*map(as_text, stops)]} | props)


def scaling_buttons(
    board: Board, default: Scaling = "minmax", into: Region | None = None
) -> Scaling:
    options = worded("common.scaling", SCALINGS)
    return buttons(board, "scaling", t("common.scaling"), options, default, into)


def tie_rule(board: Board, into: Region | None = None) -> TieBreak:
    options = worded("common.tie", TIE_BREAKS)
    return buttons(board, "tie", t("common.tie_rule"), options, into=into)


def button(label: Node, name: str, disabled: bool = False, **details: Any) -> Node:
    """A button whose clicks come back through `board.events(name)`, with the details."""
    click = {"event": {"name": name, **details}}
    return h("button", label, click=click, disabled=disabled, data_testid=name)


def undo_button() -> Node:
    click = {"event": {"name": "undo"}, "repeats": True}
    return h("button", t("common.undo"), click=click, undoes=True, data_testid="undo")


def lesson_link(
    label: Node,
    lesson: str,
    link: Mapping[str, Node],
    name: str,
    own: Mapping[str, Any] | None = None,
) -> Node:
    """Opens another lesson at these settings, without loading the page again."""
    query = urlencode({key: text for key, text in link.items() if isinstance(text, str)})
    click = {"go": {"lesson": lesson, "link": link, "own": own or {}}}
    return h("a", label, href=f"./{url_path(lesson)}?{query}", click=click, data_testid=name)


def side_by_side(board: Board, into: Region | None = None) -> Region:
    """A row in the controls, to pass as `into`."""
    content = Region()
    place(board, into, h("div.row", content))
    return content


def folded(board: Board, label: str | None = None) -> Region:
    """A closed section in the controls, to pass as `into`."""
    content = Region()
    board.controls(fold(label or "more-settings", label or t("common.more_settings"), content))
    return content


def fold(key: str, label: str, *content: Node, is_open: bool = False) -> Node:
    return h("details", h("summary", label), h("div", *content), key=key, open=is_open)


def place(board: Board, into: Region | None, node: Node) -> None:
    (board.controls if into is None else into).append(node)
