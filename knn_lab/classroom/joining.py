"""An address and its QR code, over the whole screen, to be read from the back of a room."""

from collections.abc import Callable
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import segno

from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, h, note, row

LONGEST_LINK = 600  # characters; a longer one gives a code that phones cannot read from afar

own_urls: Callable[[], list[str]] = list  # the server sets it


def qr_button(board: Board, label: str, path: str, link: dict[str, str] | None = None) -> Node:
    name = f"qr-{path}"
    opener = h("button.wide", label, click={"keep": {name: 0}}, data_testid=name)
    if (chosen := board.own.get(name)) is None:
        return opener
    board.follows_k |= link is not None
    found = addresses(board)
    card: Node = h("p.notice", t("classroom.no_network"))
    if found:
        url = f"{found[chosen % len(found)]}/{path}?{urlencode(link or {})}".rstrip("?")
        others = [h("button", each, click={"keep": {name: i}}) for i, each in enumerate(found)]
        card = (
            h("p.notice", t("classroom.too_long"))
            if len(url) > LONGEST_LINK
            else [
                h("img", src=segno.make_qr(url).png_data_uri(scale=16), alt=t("classroom.qr_code")),
                h("strong" if link is None else "code", url),
                h("p", t("classroom.how")),
                len(found) > 1 and [note(t("classroom.several")), row(others)],
            ]
        )
    close = h(
        "button", t("common.say_close"), click={"keep": {name: None}}, aria_keyshortcuts="Escape"
    )
    return [opener, h("div.classroom", card, close, role="dialog")]


def addresses(board: Board) -> list[str]:
    """The one that this browser uses comes first, unless it works only on this computer."""
    own, used = own_urls(), board.visitor.address
    if used and own and urlsplit(used).port not in [urlsplit(url).port for url in own]:
        return [used, *(url for url in own if not is_local(url))]  # behind a proxy
    return list(dict.fromkeys([used] * (bool(used) and not is_local(used)) + own))


def is_local(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"
