"""Generated digits: the pen styles in pen_styles.toml, each written many times by a varied hand.

The real training digits share one country's habits. These add other ways to write each digit.
Generated digits are only ever training digits.
"""

import tomllib
from importlib.resources import files

import numpy as np
from scipy import ndimage
from scipy.interpolate import make_interp_spline
from scipy.spatial.distance import cdist

from knn_core.arrays import Bools, Floats, Ints
from knn_core.digits.disturb import rotate, thin
from knn_core.digits.strokes import fill_frame, stamp

COPIES = (900, 1400, 2000, 1600, 1900, 1800, 1100, 2200, 1600, 2400)  # more for more styles
SEED = 0


def generated_digits() -> tuple[Bools, Ints]:
    """(digits, 32, 32) bitmaps and their labels."""
    random = np.random.default_rng(SEED)
    bitmaps, labels = [], []
    for digit, styles in pen_styles().items():
        copies = COPIES[digit] // len(styles)
        for pieces in styles:
            points = lean(write(pieces, copies, random), random)
            pen_radii = random.triangular(1.1, 1.5, 3.3, (copies, 1))  # a few write with a marker
            bitmaps.append(stamp(fill_frame(points), pen_radii))
            labels += [digit] * copies
    return np.concatenate(bitmaps), np.array(labels)


def lighter_copies(bitmaps: Bools, labels: Ints) -> tuple[Bools, Ints]:
    """Real training digits as a thinner pen would write them, turned a little each way."""
    lighter = thin(bitmaps, 1)
    return np.concatenate([rotate(lighter, 10), rotate(lighter, -10)]), np.tile(labels, 2)


def pen_styles() -> dict[int, list[list[Floats]]]:
    """{digit: styles}. A style is a list of smooth pieces, each given by a few points."""
    text = (files("knn_core.digits") / "pen_styles.toml").read_text(encoding="utf-8")
    return {
        int(digit): [[parse_piece(piece) for piece in style.split("|")] for style in named.values()]
        for digit, named in tomllib.loads(text).items()
    }


def parse_piece(text: str) -> Floats:
    return np.array([point.split(",") for point in text.split()], dtype=float)


def write(pieces: list[Floats], copies: int, random: np.random.Generator) -> Floats:
    """(copies, points, 2) along the pen's path. A point that two pieces share moves as one."""
    points, places, uses = np.unique(
        np.vstack(pieces), axis=0, return_inverse=True, return_counts=True
    )
    moved = bend(points, copies, random)
    starts = np.cumsum([len(piece) for piece in pieces[:-1]], dtype=int)
    paths = []
    for piece, own in zip(pieces, np.split(places, starts), strict=True):
        through = moved[:, own]
        for end, before in (0, 1), (-1, -2):
            if uses[own[end]] == 1:
                through[:, end] += overshoot(through[:, end] - through[:, before], random)
        paths.append(shake(smooth_curve(piece) @ through, random))
    return np.concatenate(paths, axis=1)


def bend(points: Floats, copies: int, random: np.random.Generator) -> Floats:
    """Move the points at random: widely as a whole, and a little each by itself."""
    apart = cdist(points, points)
    together = sum(
        size**2 * np.exp(-((apart / span) ** 2) / 2) for size, span in [(7, 65), (1, 12)]
    )
    mix = np.linalg.cholesky(together + 1e-6 * np.eye(len(points)))
    return points + mix @ random.normal(size=(copies, len(points), 2))


def overshoot(heading: Floats, random: np.random.Generator) -> Floats:
    """How far the pen runs past a loose end, or stops short of it."""
    length = np.linalg.norm(heading, axis=1, keepdims=True)
    return heading * np.maximum(random.normal(1, 9, length.shape) / length, -0.8)


def smooth_curve(piece: Floats) -> Floats:
    """The matrix that turns a piece's few points into many along a spline through them."""
    travelled = np.r_[0, np.hypot(*np.diff(piece, axis=0).T).cumsum()]
    spline = make_interp_spline(travelled, np.eye(len(piece)), k=min(3, len(piece) - 1))
    return spline(np.linspace(0, travelled[-1], int(travelled[-1] / 3) + 2))


def shake(paths: Floats, random: np.random.Generator) -> Floats:
    """Most hands are steady; a few wobble like a mouse."""
    wobble = ndimage.gaussian_filter1d(random.normal(size=paths.shape), 2, axis=1)
    return paths + wobble * random.exponential(0.7, (len(paths), 1, 1))


def lean(paths: Floats, random: np.random.Generator) -> Floats:
    """Widen, turn and slant each copy."""
    amounts = random.normal([0, 0, 0.12], [0.22, 0.11, 0.13], (len(paths), 3))
    widen, turn, slant = amounts.T[..., None]
    turned = (paths[..., 0] * np.exp(widen) + 1j * paths[..., 1]) * np.exp(1j * turn)
    return np.stack([turned.real - slant * turned.imag, turned.imag], axis=-1)
