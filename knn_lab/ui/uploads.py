"""Choosing a file. widgets/upload.js announces it in `board.own`, and sends it when asked."""

from collections.abc import Callable, Mapping
from typing import Any

from knn_core import InputError
from knn_core.tables.limits import MAX_MEGABYTES
from knn_core.tables.notes import shortened
from knn_lab.board import Board
from knn_lab.board.i18n import LANGUAGES, language, t
from knn_lab.board.nodes import Node, h, widget
from knn_lab.work.files import File

Sent = Mapping[str, Any]  # the id, name and size by which the browser knows a file


def receive(
    board: Board, name: str, use: Callable[[File], object], megabytes: int = MAX_MEGABYTES
) -> Sent | None:
    """The file that has just been accepted. `use` raises to refuse it, or gives None for now."""
    sent = board.own.get(f"upload-{name}")
    if not sent or "refusal" in sent:
        return None
    try:
        if sent["size"] > megabytes * 2**20:
            raise InputError("table_too_large", limit=megabytes)
        if (file := board.upload(sent, aside=True)) is None or use(file) is None:
            return None
    except InputError as error:
        said = InputError("upload_blocked") if error.code == "upload_lost" else error
        why = {code: said.translate(code) for code in LANGUAGES}
        board.own[f"upload-{name}"] = sent | {"refusal": why}
        board.discard(sent)
        return None
    del board.own[f"upload-{name}"]
    return sent


def title_of(sent: Sent) -> str:
    return shortened(sent["name"], 60) or t("upload.pasted")


def why_refused(board: Board, name: str) -> Node:
    sent = board.own.get(f"upload-{name}") or {}
    if "refusal" not in sent:
        return None
    text = t("upload.refused", name=title_of(sent), why=sent["refusal"][language.get()])
    return h("p.notice", text, role="alert", data_testid="refusal")


def forget_refusal(board: Board, name: str) -> None:
    if "refusal" in (board.own.get(f"upload-{name}") or {}):
        del board.own[f"upload-{name}"]


def upload_buttons(
    board: Board, name: str, label: str, can_paste: bool = True, **more: str
) -> Node:
    """`more` may name the types to `accept`, and a selector to `scrollTo` when a file is chosen."""
    texts = {key: t(f"upload.{key}") for key in ("paste", "paste_here", "use_pasted", "sending")}
    sent = board.own.get(f"upload-{name}") or {}
    props = {"name": name, "label": label, "texts": texts, "canPaste": can_paste}
    return widget("upload", name, props | more | {"busy": bool(sent) and "refusal" not in sent})
