"""What the visitor's tab remembers: the pad, the digits they taught, and their tally."""

import base64
import zlib
from functools import lru_cache

import numpy as np

from knn_core import InputError
from knn_core.arrays import Bools
from knn_core.datasets.digit_files import SIDE
from knn_core.digits.drawing import Drawing, from_bitmap, from_strokes
from knn_core.digits.own_digits import MAX_OWN_DIGITS
from knn_core.digits.training import DigitData, Digits
from knn_core.digits.views import see
from knn_lab.board import Board
from knn_lab.board.i18n import language

MOST_BYTES = 2 * MAX_OWN_DIGITS * SIDE * SIDE // 8


def drawing_on_pad(board: Board, data: DigitData) -> Drawing | None:
    """The strokes, over a test digit from the link or an uploaded picture if there is one."""
    if board.hiding:  # a task has put its own digit on the pad
        board.own["strokes"] = []
    example = board.link.whole("example", -1, 0, len(data.test) - 1)
    beneath = from_bitmap(data.test.bitmaps[example]) if example >= 0 else None
    if beneath is None and board.own.get("picture"):
        beneath = Drawing(*unpack(board.own["picture"]))
    try:
        return from_strokes(board.own.get("strokes") or [], over=beneath)
    except InputError as error:  # the pad must stay on the page, so that it can be cleared
        board.notices.append(error.translate(language.get()))
        return None


def put_picture(board: Board, drawing: Drawing) -> None:
    board.own.update(picture=pack(np.array([drawing.raw, drawing.framed])), strokes=[])
    board.link.set(example=None)


def put_example(row: int) -> dict[str, object]:
    """The click that loads a test digit."""
    return {"set": {"example": str(row)}, "keep": {"strokes": [], "picture": None}}


def own_digits(board: Board) -> Digits | None:
    return restore(*board.own["digits"]) if board.own.get("digits") else None


def keep_own_digits(board: Board, own: Digits) -> None:
    bitmaps = np.concatenate([own.seen["raw"] > 0, own.bitmaps])
    board.own["digits"] = ["".join(map(str, own.labels)), pack(bitmaps)]


@lru_cache(maxsize=128)
def restore(labels: str, bitmaps: str) -> Digits:
    raw, framed = np.split(unpack(bitmaps), 2)
    return Digits(framed, np.array([*map(int, labels)]), see(raw, framed))


def pack(bitmaps: Bools) -> str:
    """Compact text, because it travels with every request."""
    return base64.b64encode(zlib.compress(np.packbits(bitmaps).tobytes())).decode()


def unpack(text: str) -> Bools:
    data = zlib.decompressobj().decompress(base64.b64decode(text), MOST_BYTES)
    return np.unpackbits(np.frombuffer(data, np.uint8)).reshape(-1, SIDE, SIDE) > 0
