"""Files in and out: a photo for the pad, and the visitor's own digits as a zip."""

from collections.abc import Callable

from knn_core import InputError
from knn_core.digits import DigitReader
from knn_core.digits.own_digits import MAX_OWN_DIGITS, MAX_ZIP_MEGABYTES, add_zip, to_zip
from knn_core.digits.pictures import MAX_MEGABYTES, MAX_MEGAPIXELS
from knn_core.digits.training import Digits
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, card, h, note, row
from knn_lab.lessons.digits import state
from knn_lab.lessons.digits.pictures import NAMES, tile
from knn_lab.lessons.digits.teaching import tally_table
from knn_lab.ui.controls import button
from knn_lab.ui.uploads import File, Inbox, open_inbox, upload_buttons
from knn_lab.ui.views.answer import named


def photo_button(board: Board) -> None:
    """A photo, a scan or a text file goes onto the pad."""

    def use(file: File) -> None:
        state.put_picture(board, DigitReader().digit_in(file.data, file.name))

    inbox = receive(board, "photo", MAX_MEGABYTES, use)
    choose = row(upload_buttons("photo", t("digits.photo"), inbox, can_paste=False))
    limits = note(t("digits.photo_limits", megabytes=MAX_MEGABYTES, megapixels=MAX_MEGAPIXELS))
    board.controls(h("div.field", choose, inbox.why_refused() or limits, key="photo"))


def take_zip(board: Board) -> Inbox:
    def use(file: File) -> None:
        state.keep_own_digits(board, add_zip(state.own_digits(board), file.data, file.name))

    return receive(board, "zip", MAX_ZIP_MEGABYTES, use)


def receive(board: Board, name: str, megabytes: int, use: Callable[[File], None]) -> Inbox:
    """Use a file that has arrived. If it is refused, the pad and the visitor's digits stay."""
    inbox, awaited = open_inbox(board, name, megabytes), f"awaited_{name}"
    if inbox.arrived is None or inbox.arrived.id != board.own.get(awaited):
        inbox.arrived = None
        return inbox
    try:
        use(inbox.arrived)
    except InputError as error:
        inbox.refuse(error)
    # A reply can be lost, so the file is dropped only once a request shows that this one was not.
    board.own[awaited], board.pending_aside = None, True
    return inbox


def own_digits_tab(board: Board, own: Digits | None, inbox: Inbox) -> Node:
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
            upload_buttons("zip", t("digits.load_zip"), inbox, can_paste=False),
            h("button", t("digits.forget"), click=forget, disabled=not tiles, data_testid="forget"),
        ),
        note(t("digits.zip_limits", count=MAX_OWN_DIGITS, megabytes=MAX_ZIP_MEGABYTES)),
        inbox.why_refused(),
    )
    tally = card(h("h2", t("digits.tally")), tally_table(board), note(t("digits.tally_how")))
    return h("div.cards", drawings, tally)
