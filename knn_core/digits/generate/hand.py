"""A simulated hand, which never writes a style the same way twice."""

import numpy as np
from numpy.random import Generator
from scipy import ndimage
from scipy.interpolate import make_interp_spline
from scipy.spatial.distance import cdist

from knn_core.arrays import Bools, Floats
from knn_core.digits.generate.styles import Part, Recipe
from knn_core.digits.strokes import fill_frame, stamp


def write_digits(recipe: Recipe, copies: int, random: Generator) -> Bools:
    """(copies, 32, 32) bitmaps."""
    paths = np.concatenate([write_part(part, copies, random) for part in recipe], axis=1)
    paths = lean(warp(paths, random), random)
    pen_radii = random.triangular(1.1, 1.5, 3.1, (copies, 1))  # a few write with a marker
    return stamp(fill_frame(paths), pen_radii)


def write_part(part: Part, copies: int, random: Generator) -> Floats:
    """(copies, points, 2) along the pen's path, each copy in a style picked by its share."""
    shares = np.array([style.share for style in part])
    counts = random.multinomial(copies, shares / shares.sum())
    paths = [write(style.pieces, n, random) for style, n in zip(part, counts, strict=True)]
    longest = np.arange(max(path.shape[1] for path in paths))
    # A short path goes over itself again, so that all have as many points.
    mixed = np.concatenate([path.take(longest, axis=1, mode="wrap") for path in paths])
    return resize(random.permutation(mixed), random)


def write(pieces: list[Floats], copies: int, random: Generator) -> Floats:
    """A point that two pieces share moves as one, and the joint at (0, 0) stays where it is."""
    if not pieces:
        return np.zeros((copies, 1, 2))
    points, places, uses = np.unique(
        np.vstack([*pieces, (0, 0)]), axis=0, return_inverse=True, return_counts=True
    )
    moves = tremble(points, copies, random)
    moved = points + moves - moves[:, places[-1:]]
    starts = np.cumsum([len(piece) for piece in pieces[:-1]], dtype=int)
    paths = []
    for piece, own in zip(pieces, np.split(places[:-1], starts), strict=True):
        through = moved[:, own]
        for end, before in (0, 1), (-1, -2):
            if uses[own[end]] == 1:
                through[:, end] += overshoot(through[:, end] - through[:, before], random)
        paths.append(shake(smooth_curve(piece) @ through, random))
    return np.concatenate(paths, axis=1)


def tremble(points: Floats, copies: int, random: Generator) -> Floats:
    """A small random move for each point. Points that lie close together move alike."""
    apart = cdist(points, points)
    together = sum(
        size**2 * np.exp(-((apart / span) ** 2) / 2) for size, span in [(2.5, 35), (1, 12)]
    )
    mix = np.linalg.cholesky(together + 1e-6 * np.eye(len(points)))
    return mix @ random.normal(size=(copies, len(points), 2))


def overshoot(heading: Floats, random: Generator) -> Floats:
    """How far the pen runs past a loose end, or stops short of it."""
    length = np.linalg.norm(heading, axis=1, keepdims=True)
    return heading * np.maximum(random.normal(0, 9, length.shape) / length, -0.8)


def smooth_curve(piece: Floats) -> Floats:
    """The matrix that turns a piece's few points into many along a spline through them."""
    travelled = np.r_[0, np.hypot(*np.diff(piece, axis=0).T).cumsum()]
    spline = make_interp_spline(travelled, np.eye(len(piece)), k=min(3, len(piece) - 1))
    return spline(np.linspace(0, travelled[-1], int(travelled[-1] / 3) + 2))


def shake(paths: Floats, random: Generator) -> Floats:
    """Most hands are steady; a few wobble like a mouse."""
    wobble = ndimage.gaussian_filter1d(random.normal(size=paths.shape), 2, axis=1)
    return paths + wobble * random.exponential(0.8, (len(paths), 1, 1))


def resize(paths: Floats, random: Generator) -> Floats:
    """Each part has a size and an angle of its own: a 9's head may be small and its tail long."""
    size, widen, turn = random.normal(0, [0.1, 0.1, 0.06], (len(paths), 3)).T[..., None]
    return turned(paths * np.exp(np.stack([size + widen, size], axis=-1)), turn)


def warp(paths: Floats, random: Generator) -> Floats:
    """Bend each copy as if it were written on rubber: a few long, low waves push it about."""
    waves = 6
    phases = paths @ random.normal(0, 1 / 65, (len(paths), 2, waves))
    heights = np.cos(phases + random.uniform(0, 2 * np.pi, (len(paths), 1, waves)))
    return paths + heights @ random.normal(0, 5.5 * (2 / waves) ** 0.5, (len(paths), waves, 2))


def lean(paths: Floats, random: Generator) -> Floats:
    """Widen, turn and slant each copy."""
    amounts = random.normal([0, 0.03, 0.14], [0.19, 0.09, 0.18], (len(paths), 3))
    widen, turn, slant = amounts.T[..., None]
    paths = turned(np.stack([paths[..., 0] * np.exp(widen), paths[..., 1]], axis=-1), turn)
    return np.stack([paths[..., 0] - slant * paths[..., 1], paths[..., 1]], axis=-1)


def turned(paths: Floats, angles: Floats) -> Floats:
    points = (paths[..., 0] + 1j * paths[..., 1]) * np.exp(1j * angles)
    return np.stack([points.real, points.imag], axis=-1)
