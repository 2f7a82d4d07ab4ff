"""Films, described by how many fight scenes and kiss scenes they have."""

import csv
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from knn_core.datasets.folders import SHIPPED
from knn_core.model.dataset import Dataset

GENRES = ("action", "comedy", "romance")
GENRE_CENTRES = {"action": (92, 24), "comedy": (42, 40), "romance": (24, 92)}
FILMS_PER_GENRE = 20


class Film(NamedTuple):
    fights: float
    kisses: float
    genre: str


Films = tuple[Film, ...]


@cache
def four_films() -> Films:
    with (SHIPPED / "movies.csv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    return tuple(Film(float(row["fights"]), float(row["kisses"]), row["genre"]) for row in rows)


def generated_films(seed: int) -> Films:
    """Three overlapping clouds of made-up films, one for each genre."""
    random = np.random.default_rng(seed)
    scenes = random.normal(list(GENRE_CENTRES.values()), 18, (FILMS_PER_GENRE, len(GENRES), 2))
    scenes = np.abs(scenes).round().clip(max=128).tolist()
    return tuple(
        Film(fights, kisses, genre)
        for trio in scenes
        for (fights, kisses), genre in zip(trio, GENRES, strict=True)
    )


def film_table(films: Sequence[Film]) -> Dataset:
    features = np.array([(film.fights, film.kisses) for film in films], dtype=float)
    target = np.array([GENRES.index(film.genre) for film in films])
    return Dataset("films", features, target, ("fights", "kisses"), GENRES)
