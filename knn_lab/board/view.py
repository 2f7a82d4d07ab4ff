"""A finished board, as the browser gets it."""

from typing import Any

from knn_lab.board.board import Board
from knn_lab.board.i18n import HTML_LANGUAGES, language, t, worded
from knn_lab.board.link import as_text
from knn_lab.board.nodes import Node, h

LONGEST_QUOTE = 40  # characters of a refused setting that a notice repeats
BROWSERS_WORDS = ("offline", "stale", "saved", "blocked", "close")


def view_of(board: Board) -> dict[str, Any]:
    return {
        "htmlLanguage": HTML_LANGUAGES[language.get()],
        "ks": board.ks,
        "hasK": len(board.k_stops) > 1,
        "k": board.k,
        "w": as_text(board.w),
        "p": as_text(board.p),
        "followsK": board.follows_k or board.lacks_some_k,
        "classes": board.classes + ["hiding"] * board.hiding,
        "pending": board.pending,
        "unfinished": board.pending or board.needs.aside,
        "wants": list(board.needs.uploads),
        "notices": board.notices + refusals(board),
        "words": worded("common.say", BROWSERS_WORDS),
        "nodes": regions(board),
    }


def regions(board: Board) -> list[Node]:
    held = board.pending and not board.picture  # keep the last picture until the next is ready
    return [
        h("div.heading", board.heading, held=board.failed),
        h("div.top", board.top),
        h("div.sliders", board.sliders, held=board.failed),
        h("div.controls", board.controls, held=board.failed),
        h("div.picture", board.picture, held=held),
        h("div.results", board.results, held=held),
        h("div.more", board.has_tabs and [tab_strip(board), board.more], held=held),
        h("div.foot", board.foot, held=board.failed),
        board.pending and progress(),
    ]


def progress() -> Node:
    return h("progress.work", aria_label=t("common.working"))


def refusals(board: Board) -> list[str]:
    return [
        t(
            "common.refused",
            setting=f"{key}={text[:LONGEST_QUOTE]}",
            allowed=board.link.allowed[key],
        )
        for key, text in board.link.refused.items()
    ]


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
    missing = t("answer.comma").join(board.not_in_link)
    opens = t("common.link_leaves_out", what=missing) if missing else t("common.link_same")
    wording = {"label": t("common.link_to_copy"), "copied": t("common.link_copied"), "opens": opens}
    share = h("button.share", t("common.copy_link"), click={"copyLink": wording})
    return h("div.tabs", buttons, share)
