"""What is on the pad. widgets/digit-pad.js changes the same values, and undoes them."""

import base64
import zlib

import numpy as np

from knn_core import InputError
from knn_core.datasets.digit_files import SIDE
from knn_core.digits.drawing import Drawing, from_strokes
from knn_core.digits.training import DigitData
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.ui.uploads import forget_refusal


def drawing_on_pad(board: Board, data: DigitData) -> Drawing | None:
    """The strokes, over a test digit from the link or an uploaded picture if there is one."""
    for event in board.events("load-example"):
        replace_pad(board, example=event["row"])
        board.is_edit = False  # the general Undo would take later strokes with it
    example = board.link.whole("example", -1, 0, len(data.test) - 1)
    strokes, picture = board.own.get("strokes") or [], board.own.get("picture")
    if strokes or picture:
        board.not_in_link.append(t("digits.your_drawing"))
    drop_what_is_stale(board, zlib.crc32(repr((example, strokes, picture)).encode()))
    beneath = unpack(picture) if picture else None
    if example >= 0:
        beneath = Drawing(data.test.seen["raw"][example] > 0, data.test.bitmaps[example])
        board.own["last_example"] = str(example)
    try:
        return from_strokes(strokes, over=beneath)
    except InputError as error:  # the pad must stay on the page, so that it can be cleared
        board.notices.append(error.translate(language.get()))
        return None


def drop_what_is_stale(board: Board, checksum: int) -> None:
    """A chosen neighbour and a refused file belong to what was on the pad at the time."""
    if board.own.get("pad_checksum", checksum) != checksum:
        board.link.set(neighbor=None)
        forget_refusal(board, "photo")
        forget_refusal(board, "zip")
    board.own["pad_checksum"] = checksum


def replace_pad(board: Board, picture: str | None = None, example: int | None = None) -> None:
    """What was there joins `earlier`, from which the pad's Undo brings it back."""
    before = {key: board.own.get(key) for key in ("strokes", "picture")}
    earlier = [
        *board.own.get("earlier", []),
        before | {"example": board.link.values.get("example")},
    ]
    board.own.update(strokes=[], picture=picture, earlier=earlier)
    board.link.set(example=example)


def pack(drawing: Drawing) -> str:
    return base64.b64encode(np.packbits([drawing.raw, drawing.framed]).tobytes()).decode()


def unpack(ink: str) -> Drawing:
    bits = np.unpackbits(np.frombuffer(base64.b64decode(ink), np.uint8))
    return Drawing(*bits.reshape(2, SIDE, SIDE) > 0)
