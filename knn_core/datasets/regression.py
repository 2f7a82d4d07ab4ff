"""Data with a numeric target."""

from functools import cache

import numpy as np

from knn_core.arrays import Floats
from knn_core.model.dataset import Dataset

Points = tuple[tuple[float, float], ...]

DIABETES_COLUMNS = ("age", "sex", "bmi", "bp", "tc", "ldl", "hdl", "tch", "ltg", "glu")


def trend(x: Floats) -> Floats:
    """The curve that the generated points scatter around."""
    return 0.8 * x + 1 + 0.9 * np.sin(1.3 * x)


def generated_points(seed: int, count: int = 20) -> Points:
    """Points from x = 2 to 8, to one decimal."""
    random = np.random.default_rng(seed)
    x = np.linspace(2, 8, count) + random.uniform(-0.1, 0.1, count)
    y = trend(x) + random.normal(0, 0.45, count)
    return tuple(zip(x.round(1).tolist(), y.round(1).clip(0, 10).tolist(), strict=True))


def point_table(points: Points) -> Dataset:
    x, y = np.array(points).T
    return Dataset("points", x[:, None], y, ("x",))


@cache
def diabetes() -> Dataset:
    """442 patients, from Efron, Hastie, Johnstone and Tibshirani (2004), in original units."""
    from sklearn.datasets import load_diabetes  # slow to import, and only this needs it

    features, progression = load_diabetes(return_X_y=True, scaled=False)
    return Dataset("diabetes", features, progression, DIABETES_COLUMNS)
