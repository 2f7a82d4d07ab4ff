"""Classroom mode: the addresses at which students' devices reach this machine."""

import sys
from html import escape

import segno
import streamlit as st
from streamlit.web.server.server_util import get_url

from knn_lab.board.i18n import LANGUAGES, language, t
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


def join_button() -> None:
    if st.button(t("classroom.join"), key="join"):
        st.dialog(t("classroom.join"), width="medium")(projector_card)()


def projector_card() -> None:
    language.set(st.session_state["shown_language"])
    found = urls()
    if not found:
        st.warning(t("classroom.no_network"))
        return
    url = found[0]
    if len(found) > 1:
        url = st.radio(t("classroom.several"), found, format_func="`{}`".format, horizontal=True)
    code = segno.make_qr(url).png_data_uri(scale=16)
    st.html(
        f'<div class="classroom"><img src="{code}" alt="{t("classroom.qr_code")}">'
        f"<strong>{escape(url)}</strong><p>{t('classroom.how')}</p></div>"
    )
