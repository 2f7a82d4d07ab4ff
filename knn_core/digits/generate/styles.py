"""Ways to write each digit, from pen_styles.toml and pen_parts.toml."""

import tomllib
import zlib
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from knn_core.arrays import Floats

WHOLE, PARTS = "pen_styles.toml", "pen_parts.toml"


class Style(NamedTuple):
    share: float  # how common it is, beside the other styles of its part
    pieces: list[Floats]  # smooth lines, each given by a few points


Part = list[Style]
Recipe = list[Part]  # a digit is one style from each part, all meeting at (0, 0)


def recipes() -> list[tuple[int, Recipe]]:
    """Two for each digit: its whole styles, and its parts in any combination."""
    whole = {digit: {"whole": styles} for digit, styles in tomllib.loads(read(WHOLE)).items()}
    return [
        (int(digit), [list(map(parse_style, styles.values())) for styles in parts.values()])
        for digit, parts in [*whole.items(), *tomllib.loads(read(PARTS)).items()]
    ]


def checksum() -> int:
    """Stored with the generated digits, to tell when they are older than the styles."""
    return zlib.crc32(repr([tomllib.loads(read(name)) for name in (WHOLE, PARTS)]).encode())


def read(name: str) -> str:
    return (files("knn_core.digits") / name).read_text(encoding="utf-8")


def parse_style(text: str) -> Style:
    share, _, path = text.rpartition("x")
    pieces = [[point.split(",") for point in piece.split()] for piece in path.split("|")]
    return Style(float(share or 1), [np.array(piece, dtype=float) for piece in pieces if piece])
