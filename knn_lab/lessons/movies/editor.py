"""Adding, moving, relabelling and deleting films. Every edit goes into the link."""

from typing import Any

from knn_core.datasets.films import GENRES, Film, four_films, generated_films
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, h, note, row
from knn_lab.history import History
from knn_lab.lessons.movies.link_format import MOST_FILMS, MOST_SCENES, read_films, write_films
from knn_lab.ui.controls import LARGEST_SEED, button, buttons, number_field, side_by_side
from knn_lab.ui.plots import mark

NEW_FILM = (101.0, 20.0)
SETS = ("four", "generated")
KEYS = ("data", "films", "x", "y")


class FilmEditor:
    """Applies what the user just did. Then `films` and `new_film` are what the lesson uses."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.history = History(board, KEYS)
        self.tool = board.link.choice("tool", ["move", *GENRES])
        for event in board.events("load"):
            self.history.remember()
            board.link.set(**dict.fromkeys(KEYS) | {"data": event["data"]})
            self.select(None)
        self.source = board.link.choice("data", SETS)
        self.seed = board.link.whole("seed", 0, 0, LARGEST_SEED)
        original = four_films() if self.source == "four" else generated_films(self.seed)
        self.films = board.link.parse("films", read_films, original)
        for event in board.all_events:
            if event["name"] in ("map", "film"):
                self.apply(event)
        self.edited = self.films != original
        fields = side_by_side(board)
        self.new_film = tuple(
            number_field(board, key, t(f"movies.new_{key}"), default, (0, MOST_SCENES), fields)
            for key, default in zip("xy", NEW_FILM, strict=True)
        )
        self.tools()

    def apply(self, event: dict[str, Any]) -> None:
        kind, name = event["kind"], event["id"]
        if kind == "grab":
            self.history.remember()
        elif name == "new" and kind == "move":
            self.board.link.set(x=event["x"], y=event["y"])
        elif kind == "tap" or (name == "new" and kind == "pick"):  # Enter on the new film adds too
            self.add(event["x"], event["y"])
        elif name.isdecimal() and int(name) < len(self.films):
            self.edit(int(name), event)

    def add(self, fights: float, kisses: float) -> None:
        if self.tool not in GENRES:
            return
        if len(self.films) == MOST_FILMS:
            self.board.notices.append(t("movies.too_many", most=MOST_FILMS))
            return
        self.history.remember()
        self.replace(len(self.films), Film(fights, kisses, self.tool))

    def edit(self, place: int, event: dict[str, Any]) -> None:
        kind, film = event["kind"], self.films[place]
        if kind == "pick":
            self.select(None if place == self.selected else place)
        elif kind == "move":
            self.replace(place, film._replace(fights=event["x"], kisses=event["y"]))
        elif kind == "relabel":
            self.history.remember()
            self.replace(place, film._replace(genre=event["genre"]))
        elif kind == "remove" and len(self.films) == 1:
            self.board.notices.append(t("movies.last_film"))
        elif kind == "remove":
            self.history.remember()
            self.replace(place)
            self.select(None)

    def replace(self, place: int, *films: Film) -> None:
        self.films = self.films[:place] + films + self.films[place + 1 :]
        self.board.link.set(films=write_films(self.films))

    def select(self, place: int | None) -> None:
        self.board.own["selected"] = place

    @property
    def selected(self) -> int | None:
        place = self.board.own.get("selected")
        return place if place is not None and place < len(self.films) else None

    def selected_film(self) -> Node:
        if self.selected is None:
            return None
        film, name = self.films[self.selected], str(self.selected)
        relabel = [
            h(
                "button",
                genre_label(genre),
                click={"event": {"name": "film", "kind": "relabel", "id": name, "genre": genre}},
                aria_pressed=str(genre == film.genre).lower(),
                data_testid=f"relabel-{genre}",
            )
            for genre in GENRES
        ]
        delete = button(t("movies.delete"), "film", kind="remove", id=name)
        choices = row(h("h2", describe(film)), h("div.options", relabel, delete))
        return h("div.card.chosen", choices, key="selected")

    def tools(self) -> None:
        adding = {genre: ["+ ", genre_label(genre)] for genre in GENRES}
        buttons(
            self.board,
            "tool",
            t("movies.tool"),
            {"move": t("movies.tool_move")} | adding,
            classes="pairs",
        )
        other = SETS[1 - SETS.index(self.source)]
        self.board.controls(
            row(
                self.history.button(),
                button(t("common.reset"), "load", data=self.source),
                button(t(f"movies.load_{other}"), "load", data=other),
            ),
            note(t("movies.how_to_edit")),
        )

    def data_name(self) -> str:
        name = t(f"movies.data_{self.source}", seed=self.seed)
        return t("movies.data_edited", name=name) if self.edited else name


def genre_label(genre: str) -> Node:
    return [mark(GENRES.index(genre)), t(f"movies.{genre}")]


def describe(film: Film) -> str:
    return f"{t(f'movies.{film.genre}')} ({number(film.fights)}, {number(film.kisses)})"
