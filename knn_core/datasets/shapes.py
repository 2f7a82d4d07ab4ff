"""Generated points in two dimensions, in shapes that no straight line separates."""

from typing import Literal

import numpy as np

from knn_core.model.dataset import Dataset

Shape = Literal["moons", "circles", "blobs", "spirals"]
SHAPES: tuple[Shape, ...] = ("moons", "circles", "blobs", "spirals")


def generated_shapes(
    shape: Shape, rows: int, noise: float, seed: int, n_classes: int = 3
) -> Dataset:
    """Shapes about 2 wide, blurred by a `noise` from 0 to 1. Moons and circles have 2 classes.

    With one seed, more noise moves the same points further, and more rows keep the earlier ones.
    """
    n_classes = 2 if shape in ("moons", "circles") else n_classes
    labels = np.arange(rows) % n_classes
    along = np.random.default_rng([seed, 0]).random(rows)
    blur = np.random.default_rng([seed, 1]).normal(size=(rows, 2))
    turn = 2j * np.pi  # points are complex numbers here, so that exp(turn / 4) is a quarter turn
    if shape == "moons":
        places = np.where(labels, -0.7, 0.7) * (np.exp(turn * along / 2) - 0.5 - 0.25j)
    elif shape == "circles":
        places = np.where(labels, 0.45, 1) * np.exp(turn * along)
    elif shape == "blobs":
        places, noise = 0.7 * np.exp(turn * labels / n_classes), 0.2 + 1.5 * noise
    else:
        places = (0.15 + 0.95 * along) * np.exp(turn * (labels / n_classes + 0.8 * along))
    features = np.column_stack([places.real, places.imag]) + 0.4 * noise * blur
    classes = tuple(chr(ord("A") + label) for label in range(n_classes))
    return Dataset(shape, features, labels, ("x", "y"), classes)
