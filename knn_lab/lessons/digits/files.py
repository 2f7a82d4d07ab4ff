"""Files in and out: a photo for the pad, and the visitor's own digits as a zip."""

from contextvars import copy_context

from knn_core.digits.drawing import Drawing
from knn_core.digits.own_digits import MAX_OWN_DIGITS, MAX_ZIP_MEGABYTES, from_zip, to_zip
from knn_core.digits.pictures import MAX_MEGABYTES, MAX_MEGAPIXELS, from_file
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, card, h, note, row
from knn_lab.lessons.digits import kept, state
from knn_lab.lessons.digits.pictures import NAMES, tile
from knn_lab.lessons.digits.teaching import tally_table
from knn_lab.ui.controls import button, undo_button
from knn_lab.ui.uploads import receive, upload_buttons, why_refused
from knn_lab.ui.views.answer import named
from knn_lab.work.files import File

# Safari turns an iPhone's HEIC into JPEG only if JPEG is asked for by name.
PICTURE_TYPES = "image/jpeg,image/png,image/gif,image/bmp,image/webp,image/tiff,.txt"


def take_photo(board: Board) -> None:
    """A photo, a scan or a text file goes onto the pad."""

    def read(file: File) -> Drawing | None:
        board.keep_results_private()
        if drawing := board.later(read_picture, file, aside=True):
            state.replace_pad(board, picture=state.pack(drawing))
        return drawing

    # In a context of its own, or the test set would be scored again as a private result.
    if sent := copy_context().run(receive, board, "photo", read, MAX_MEGABYTES):
        board.discard(sent)


def photo_button(board: Board) -> Node:
    wanted = {"accept": PICTURE_TYPES, "scrollTo": ".digit-pad"}
    choose = row(upload_buttons(board, "photo", t("digits.photo"), False, **wanted))
    return h("div.field", choose, why_refused(board, "photo"), key="photo")


def photo_limits() -> Node:
    return note(t("digits.photo_limits", megabytes=MAX_MEGABYTES, megapixels=MAX_MEGAPIXELS))


def read_picture(file: File) -> Drawing:
    return from_file(file.data, file.name)


def take_zip(board: Board) -> None:
    def use(file: File) -> bool:
        kept.keep(board, from_zip(file.data, file.name))
        return True

    if sent := receive(board, "zip", use, MAX_ZIP_MEGABYTES):
        board.discard(sent)


def own_digits_tab(board: Board) -> Node:
    entries = kept.entries(board)
    taught = kept.taught_in(entries.values())
    if taught and board.events("download-digits"):
        board.save("my-digits.zip", to_zip(taught))
    tiles = [own_tile(key, *one) for key, one in zip(entries, taught, strict=True)]
    undo = undo_button()
    undo["attributes"]["click"]["repeats"] = False  # a second tap would unteach a drawing for good
    drawings = card(
        h("h2", t("digits.mine_count", count=len(tiles)), data_testid="own-count"),
        h("div.tiles", tiles),
        h("p", t("digits.mine_kept")),
        row(
            button(t("digits.download"), "download-digits", disabled=not tiles),
            upload_buttons(board, "zip", t("digits.load_zip"), can_paste=False),
            button(t("digits.forget"), "forget", disabled=not tiles),
            undo,
        ),
        note(t("digits.zip_limits", count=MAX_OWN_DIGITS, megabytes=MAX_ZIP_MEGABYTES)),
        why_refused(board, "zip"),
    )
    tally = card(h("h2", t("digits.tally")), tally_table(board), note(t("digits.tally_how")))
    return h("div.cards", drawings, tally)


def own_tile(key: str, drawing: Drawing, label: int) -> Node:
    """As it lay on the pad, since two drawings may differ in nothing else."""
    remove = button("×", "remove-digit", drawing=key)
    remove["attributes"]["aria-label"] = t("digits.remove", digit=label)
    return tile(drawing.raw, label, h("span", named(label, NAMES)), remove, key=key)
