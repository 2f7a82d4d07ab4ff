"""Simulated people for Helen to rate. Running this module rewrites data/dating_simulated.csv."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from knn_core.arrays import Floats
from knn_core.datasets.dating import COLUMNS, SIMULATED_FILE

MOST_ICE_CREAM = 1.7  # litres; the same in every class, so this column carries no signal


class Group(NamedTuple):
    """A cloud of people. Each pair is (miles a year, % of time gaming)."""

    rating: str
    size: int
    mean: tuple[float, float]
    deviation: tuple[float, float]
    correlation: float = 0


GROUPS = (
    Group("didntLike", 163, mean=(40_700, 2.9), deviation=(10_600, 1.5)),
    Group("didntLike", 179, mean=(69_300, 9.7), deviation=(6_300, 3.5), correlation=0.57),
    Group("smallDoses", 331, mean=(10_400, 3.2), deviation=(5_300, 2.7)),
    Group("largeDoses", 327, mean=(34_100, 10.1), deviation=(9_800, 2.0)),
)


def simulate_dating(seed: int = 0) -> pd.DataFrame:
    # Unlike default_rng, RandomState promises the same numbers in every NumPy version.
    random = np.random.RandomState(seed)
    miles, gaming = np.vstack([draw(group, random) for group in GROUPS]).T
    ice_cream = random.uniform(0, MOST_ICE_CREAM, len(miles))
    values = miles.round().astype(int), gaming.round(3), ice_cream.round(3)
    people = pd.DataFrame(dict(zip(COLUMNS, values, strict=True)))
    people["rating"] = [group.rating for group in GROUPS for _ in range(group.size)]
    return people.sample(frac=1, random_state=random, ignore_index=True)


def draw(group: Group, random: np.random.RandomState) -> Floats:
    """(people, 2) miles and gaming, never below zero."""
    first, noise = random.standard_normal((2, group.size))
    second = group.correlation * first + np.sqrt(1 - group.correlation**2) * noise
    return np.maximum(group.mean + np.column_stack([first, second]) * group.deviation, 0)


if __name__ == "__main__":
    simulate_dating().to_csv(SIMULATED_FILE, index=False, lineterminator="\n")
