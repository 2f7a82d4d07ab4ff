"""Files on their way from widgets/upload.js. They are only ever in this visitor's memory."""

from base64 import b64decode
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from knn_core import InputError
from knn_core.tables.limits import MAX_MEGABYTES
from knn_core.tables.notes import shortened
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, h, widget


@dataclass(frozen=True, eq=False)
class File:
    id: str
    name: str  # empty for pasted text
    data: bytes

    @property
    def cells(self) -> int:
        """A guess, good enough to tell small from large."""
        return len(self.data) // 5

    @property
    def title(self) -> str:
        return self.name or t("upload.pasted")


@dataclass
class Inbox:
    """A file comes in pieces, so that no message is large enough to hold up the server."""

    megabytes: int
    id: str = ""
    name: str = ""
    pieces: dict[int, bytes] = field(default_factory=dict)  # by offset: a request may come twice
    received: int = 0
    arrived: File | None = None  # until the lesson accepts or refuses it
    refusal: InputError | None = None

    def take(self, piece: dict[str, Any]) -> None:
        if piece["id"] != self.id:
            self.id, self.name = piece["id"], shortened(piece["file"], 60)
            self.pieces, self.received, self.arrived, self.refusal = {}, 0, None, None
        elif self.received >= piece["size"]:
            return
        if piece["size"] > self.megabytes * 2**20:
            self.refuse(InputError("table_too_large", limit=self.megabytes))
        elif piece["offset"] == self.received:
            self.pieces[self.received] = b64decode(piece["data"])[: piece["size"] - self.received]
            self.received = sum(map(len, self.pieces.values()))
            if self.received == piece["size"]:
                self.arrived = File(self.id, self.name, b"".join(self.pieces.values()))
                self.pieces = {}

    def refuse(self, error: InputError) -> None:
        self.arrived, self.refusal = None, error.with_traceback(None)

    def why_refused(self) -> Node:
        if self.refusal is None:
            return None
        name, why = self.name or t("upload.pasted"), self.refusal.translate(language.get())
        text = t("upload.refused", name=name, why=why)
        return h("p.notice", text, role="alert", data_testid="refusal")


def open_inbox(board: Board, name: str, megabytes: int = MAX_MEGABYTES) -> Inbox:
    inbox: Inbox = st.session_state.setdefault(f"inbox-{name}", Inbox(megabytes))
    for piece in board.events(name):
        inbox.take(piece)
    return inbox


def upload_buttons(name: str, label: str, inbox: Inbox, can_paste: bool = True) -> Node:
    texts = {key: t(f"upload.{key}") for key in ("paste", "paste_here", "use_pasted", "sending")}
    progress = {"id": inbox.id, "received": inbox.received, "reading": inbox.arrived is not None}
    props = {"name": name, "label": label, "texts": texts, "canPaste": can_paste} | progress
    return widget("upload", name, props | {"maxBytes": inbox.megabytes * 2**20})
