"""Files in and out: a photo for the pad, and the visitor's own digits as a zip."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from knn_core import InputError
from knn_core.digits.own_digits import MAX_OWN_DIGITS, MAX_ZIP_MEGABYTES, add_zip, to_zip
from knn_core.digits.pictures import MAX_MEGABYTES, MAX_MEGAPIXELS, from_file
from knn_core.digits.training import Digits
from knn_lab.board import Board
from knn_lab.controls import button
from knn_lab.i18n import LANGUAGES, language, t
from knn_lab.lessons.digits import state
from knn_lab.lessons.digits.pictures import NAMES, tile
from knn_lab.lessons.digits.teaching import tally_table
from knn_lab.nodes import Node, card, h, note, row
from knn_lab.views.answer import named

UPLOADER = "digit-file"
JUST_CHOSEN = "digit-file-just-chosen"


def take_upload(board: Board) -> None:
    """Read each chosen file once. If it is refused, the pad and the visitor's digits stay."""
    file = st.session_state.get(UPLOADER)
    if file is None or file.file_id == (board.own.get("upload") or {}).get("id"):
        return
    if st.session_state.pop(JUST_CHOSEN, False):
        # This run repeats an old request. Have the browser ask again, with its present state.
        board.pending_aside = True
        return
    board.own["upload"] = upload = {"id": file.file_id, "name": file.name}
    try:
        if file.name.lower().endswith(".zip"):
            own = add_zip(state.own_digits(board), file.getvalue(), file.name)
            state.keep_own_digits(board, own)
        else:
            state.put_picture(board, from_file(file.getvalue(), file.name))
    except InputError as error:
        upload["refusal"] = {code: error.translate(code) for code in LANGUAGES}


def photo_tab(board: Board) -> Node:
    limits = t("digits.photo_limits", megabytes=MAX_MEGABYTES, megapixels=MAX_MEGAPIXELS)
    return [h("p", t("digits.photo_help")), note(limits), uploader(board, t("digits.photo_file"))]


def own_digits_tab(board: Board, own: Digits | None) -> Node:
    if own is not None and board.events("download-digits"):
        board.save("my-digits.zip", to_zip(own))
    taught = zip(own.bitmaps, own.labels.tolist(), strict=True) if own is not None else ()
    tiles = [tile(bitmap, label, h("span", named(label, NAMES))) for bitmap, label in taught]
    forget = {"keep": {"digits": None, "tally": None}}
    drawings = card(
        h("h2", t("digits.mine_count", count=len(tiles)), data_testid="own-count"),
        h("div.tiles", tiles),
        h("p", t("digits.mine_kept")),
        row(
            button(t("digits.download"), "download-digits", disabled=not tiles),
            h("button", t("digits.forget"), click=forget, disabled=not tiles, data_testid="forget"),
        ),
    )
    tally = card(h("h2", t("digits.tally")), tally_table(board), note(t("digits.tally_how")))
    label = t("digits.zip_file", count=MAX_OWN_DIGITS, megabytes=MAX_ZIP_MEGABYTES)
    return [h("div.cards", drawings, tally), uploader(board, label)]


def uploader(board: Board, label: str) -> Node:
    """Puts Streamlit's uploader under the board, and gives what became of its file."""
    chosen: Callable[[], None] = partial(st.session_state.update, {JUST_CHOSEN: True})
    board.below.append(lambda: st.file_uploader(label, key=UPLOADER, on_change=chosen))
    file, upload = st.session_state.get(UPLOADER), board.own.get("upload") or {}
    if file is None or file.file_id != upload.get("id"):
        return None
    if "refusal" in upload:
        refusal = upload["refusal"][language.get()]
        return h("p.notice", refusal, role="alert", data_testid="upload-outcome")
    loaded = h("span", t("digits.loaded", name=upload["name"]), data_testid="upload-outcome")
    back = h("button.primary", t("digits.to_pad"), click={"scrollTo": ".top"})
    return h("div.row", loaded, back, role="status")
