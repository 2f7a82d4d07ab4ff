"""What the terminal says at the start: where the app is, and with a class, how to lead and join."""

import io
import sys
import webbrowser

import segno
import streamlit as st
from streamlit.web.server.server_util import get_url

from knn_core import InputError
from knn_lab.board.i18n import LANGUAGES, TEXTS
from knn_lab.class_file import store
from knn_lab.server.network import own_addresses

EVERY_INTERFACE = ("0.0.0.0", "::")


def addresses(listening_on: str) -> list[str]:
    return own_addresses() if listening_on in EVERY_INTERFACE else [listening_on]


def urls() -> list[str]:
    """Listed afresh each time, because a laptop may join the room's network after the start."""
    return [get_url(address) for address in addresses(st.get_option("server.address"))]


def welcome() -> None:
    address = st.get_option("server.address")
    url = get_url("127.0.0.1" if address in EVERY_INTERFACE else address)
    if store.in_use:
        url = next(iter(urls()), url)  # so that a copied link works for students too
    lines, first_page = about_class(url) if store.in_use else ([], url)
    # One write, so that what other threads print cannot land inside the QR code or a link.
    print("\n".join([*lines, f"KNN Lab is at {url} (Ctrl+C stops it)\n"]), end="", flush=True)
    if not st.get_option("server.headless"):
        webbrowser.open(first_page)


def about_class(url: str) -> tuple[list[str], str]:
    """Gives the lines to print, and the page for the teacher to open."""
    found = [f"{each}/class" for each in urls()]
    lines = [*TEXTS["classroom.open" if found else "classroom.no_network"].values(), ""]
    lines += [f"  {each}" for each in found]
    if found and sys.stdout.encoding.lower().startswith("utf"):  # code pages lack the blocks
        segno.make_qr(found[0]).terminal(code := io.StringIO(), compact=True)
        lines.append(code.getvalue())
    try:
        link = f"{url}/class?key={store.teachers_key()}"
    except InputError as error:
        return [*lines, *map(error.translate, LANGUAGES)], f"{url}/class"
    return [*lines, *TEXTS["classroom.teachers_link"].values(), f"  {link}", ""], link
