"""A view is a tree of nodes: plain data that widgets/dom.js turns into the page.

A string is always shown as text, never as markup, so users' words are safe anywhere in it.
"""

from collections.abc import Iterable, Iterator
from typing import Any

Node = Any  # an element, a string, None, a list of nodes, or the result of `by_k` or `first_k`


def h(tag: str, *children: Node, key: str | None = None, **attributes: Any) -> Node:
    """An HTML element: h("p.note", "Hello", data_testid="greeting").

    Some attributes are our own. `click` is {"set": link changes}, {"keep": own changes} or
    {"event": {"name": ...}}; widgets/dom.js has the rest. `sets` ties a field to a link key.
    `spoiler` leaves the element out while a student is guessing, and `held` leaves it as it was.
    An element with a `key` keeps its identity among its siblings.
    """
    if attributes:
        attributes = {name.replace("_", "-"): value for name, value in attributes.items()}
    if "." in tag:
        tag, _, classes = tag.partition(".")
        attributes["class"] = classes.replace(".", " ")
    element = {"tag": tag, "attributes": attributes, "children": children}
    return element if key is None else element | {"key": key}


def widget(name: str, key: str, props: dict[str, Any], classes: str = "") -> Node:
    """An element that widgets/<name>.js draws from `props`."""
    return h(f"div.{name} {classes}", key=key) | {"widget": name, "props": props}


def by_k(values: Any) -> Node:
    """One value for each of `board.ks`. The browser picks, so k needs no round trip.

    It can stand anywhere: for a child, an attribute or a widget's property.
    """
    return {"$byK": list(values) if isinstance(values, Iterator) else values}


def first_k(values: Any) -> Node:
    """A list or array of which the browser shows the first k."""
    return {"$firstK": list(values) if isinstance(values, Iterator) else values}


def card(*children: Node, **attributes: Any) -> Node:
    return h("div.card", *children, **attributes)


def note(*children: Node) -> Node:
    return h("p.note", *children)


def row(*children: Node) -> Node:
    return h("div.row", *children)


def table(label: str, headings: Iterable[Node], rows: Node, classes: str = "") -> Node:
    """A table that scrolls by itself. Make its rows with `cells`."""
    head = h("thead", h("tr", [h("th", heading, scope="col") for heading in headings]))
    content = h(f"table.data {classes}", head, h("tbody", rows))
    return h("div.scrolls", content, tabindex=0, role="group", aria_label=label)


def cells(*values: Node, **attributes: Any) -> Node:
    return h("tr", [h("td", value) for value in values], **attributes)
