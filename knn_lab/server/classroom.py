"""Classroom mode: the addresses at which students' devices reach this machine."""

import sys

import segno
import streamlit as st
from streamlit.web.server.server_util import get_url

from knn_lab.board import Board
from knn_lab.board.i18n import LANGUAGES, language, t
from knn_lab.board.nodes import Node, h, note, row
from knn_lab.server.network import own_addresses

EVERY_INTERFACE = ("0.0.0.0", "::")


def is_open() -> bool:
    return "--classroom" in sys.argv


def addresses(listening_on: str) -> list[str]:
    return own_addresses() if listening_on in EVERY_INTERFACE else [listening_on]


def urls() -> list[str]:
    """Listed afresh each time, because a laptop may join the room's network after the start."""
    return [get_url(address) for address in addresses(st.get_option("server.address"))]


def announce() -> None:
    found = urls()
    for tongue in LANGUAGES:
        language.set(tongue)
        print(t("classroom.open" if found else "classroom.no_network"))
    print("", *found, sep="\n  ")
    if found and sys.stdout.encoding.lower().startswith("utf"):  # code pages lack the blocks
        segno.make_qr(found[0]).terminal(compact=True)


def join_button(board: Board) -> None:
    """Opens the address and its QR code over the lesson, for the projector."""
    found, chosen = urls(), board.own.get("address")
    board.heading(h("button.join", t("classroom.join"), click={"keep": {"address": 0}}))
    if chosen is None:
        return
    card: Node = h("p.notice", t("classroom.no_network"))
    if found:
        url = found[chosen % len(found)]
        code = segno.make_qr(url).png_data_uri(scale=16)
        others = [h("button", each, click={"keep": {"address": i}}) for i, each in enumerate(found)]
        card = [
            h("img", src=code, alt=t("classroom.qr_code")),
            h("strong", url),
            h("p", t("classroom.how")),
            len(found) > 1 and [note(t("classroom.several")), row(others)],
        ]
    close = h("button", t("common.say_close"), click={"keep": {"address": None}})
    board.heading(h("div.classroom", card, close, role="dialog"))
