"""Films as text in a link."""

from knn_core.datasets.films import GENRES, Film, Films
from knn_lab.board.i18n import t
from knn_lab.board.link import as_text, within

MOST_SCENES = 999
MOST_FILMS = 150
INITIALS = {genre[0]: genre for genre in GENRES}


def write_films(films: Films) -> str:
    """As in "1-101-r_108-5-a", which a URL carries unchanged."""
    return "_".join(
        f"{as_text(fights)}-{as_text(kisses)}-{genre[0]}" for fights, kisses, genre in films
    )


def read_films(text: str) -> Films:
    within(text.count("_") + 1, 1, MOST_FILMS)
    return tuple(read_film(*film.partition("-")[::2]) for film in text.split("_"))


def allowed_films() -> str:
    return t("movies.allowed_films", most=MOST_FILMS, scenes=MOST_SCENES)


def read_film(fights: str, rest: str) -> Film:
    kisses, initial = rest.split("-")
    if initial not in INITIALS:
        raise ValueError(f"No genre begins with {initial!r}")
    x, y = (round(within(float(scenes), 0, MOST_SCENES), 2) for scenes in (fights, kisses))
    return Film(x, y, INITIALS[initial])
