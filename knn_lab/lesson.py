"""Runs a lesson: the browser's request in, a view out, in one Streamlit fragment."""

import logging
from collections.abc import Callable
from typing import Any

import streamlit as st

from knn_core import InputError
from knn_lab import widgets
from knn_lab.board.board import Board, progress
from knn_lab.board.i18n import HTML_LANGUAGES, language, t
from knn_lab.board.link import as_text
from knn_lab.board.nodes import Node, h
from knn_lab.board.wire import encode
from knn_lab.turns import take_turn
from knn_lab.ui import questions as tasks
from knn_lab.ui.views.parameters import parameter_tab
from knn_lab.work.cache import SHARED, store

Lesson = Callable[[Board], None]

LONGEST_QUOTE = 40  # characters of a refused setting that a notice repeats

mount_board = st.components.v2.component("knn_lab_board", js=widgets.LOADER, isolate_styles=False)


@st.fragment
def show(name: str, lesson: Lesson) -> None:
    """The last line of every page."""
    language.set(st.session_state["shown_language"])
    key = f"board-{name}"
    request = st.session_state.get(key, {}).get("request") or request_from_url()
    with take_turn():
        board, view = reply(name, lesson, request)
    mount_board(key=key, data=view, on_request_change=lambda: None)
    for draw in board.below:
        draw()


def request_from_url() -> dict[str, Any]:
    link = {key: value for key, value in st.query_params.items() if key != "lang"}
    return {"id": None, "link": link, "own": {}, "events": []}


def reply(name: str, lesson: Lesson, request: dict[str, Any]) -> tuple[Board, bytes]:
    try:
        board = run(name, lesson, request)
        return board, encode(view_of(board, request))
    except Exception:
        # The browser still needs a reply, or its controls would wait for ever.
        logging.getLogger(__name__).exception("The %s lesson failed", name)
        board = Board(name, request["link"], request["own"])
        board.notices.append(t("common.failed"))
        board.failed = True
        return board, encode(view_of(board, request))


def run(name: str, lesson: Lesson, request: dict[str, Any]) -> Board:
    board = Board(name, request["link"], request["own"], request["events"])
    store.set(SHARED)
    try:
        with tasks.guess_first(board, lesson):
            lesson(board)
        parameter_tab(board)
    except InputError as error:
        board.notices.append(error.translate(language.get()))
    return board


def view_of(board: Board, request: dict[str, Any]) -> dict[str, Any]:
    sent = request["own"]
    return {
        "id": request["id"],
        "lesson": board.lesson,
        "link": board.link.values,
        "ownChanges": {key: value for key, value in board.own.items() if sent.get(key) != value},
        "language": st.session_state["chosen_language"],
        "htmlLanguage": HTML_LANGUAGES[language.get()],
        "ks": board.ks,
        "k": board.k,
        "w": as_text(board.w),
        "p": as_text(board.p),
        "followsK": board.follows_k,
        "hiding": board.hiding,
        "pending": board.pending,
        "asksAgain": board.pending or board.pending_aside,
        "download": board.download,
        "nodes": regions(board),
    }


def regions(board: Board) -> list[Node]:
    locked = board.hiding  # a guess is about the state that the task set up
    held = board.pending and not board.picture  # keep the last picture until the next is ready
    return [
        h("div.top", board.top, notices(board)),
        h("div.sliders", board.sliders, inert=locked, held=board.failed),
        h("div.controls", board.controls, inert=locked, held=board.failed),
        h("div.picture", board.picture, inert=locked, held=held),
        h("div.results", board.results, held=held),
        h("div.more", tab_strip(board), board.more, spoiler=True, held=held),
        board.pending and progress(),
    ]


def notices(board: Board) -> list[Node]:
    refusals = [
        t("common.refused", setting=f"{key}={text[:LONGEST_QUOTE]}")
        for key, text in board.link.refused.items()
    ]
    return [h("p.notice", text, role="alert") for text in board.notices + refusals]


def tab_strip(board: Board) -> Node:
    buttons = [
        h(
            "button",
            label,
            click={"set": {"tab": name}},
            aria_expanded=str(name == board.open_tab).lower(),
            data_testid=f"tab-{name}",
        )
        for name, label in board.tabs.items()
    ]
    wording = {"label": t("common.link_to_copy"), "copied": t("common.link_copied")}
    share = h("button.share", t("common.copy_link"), click={"copyLink": wording})
    return h("div.tabs", buttons, share)
