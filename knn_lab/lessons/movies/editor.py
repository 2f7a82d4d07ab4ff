"""Adding, moving, relabelling and deleting films. Every edit goes into the link."""

from typing import Any

from knn_core.datasets.films import GENRES, Film, four_films, generated_films
from knn_lab.board import Board
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, h, note, row
from knn_lab.lessons.movies.link_format import (
    MOST_FILMS,
    MOST_SCENES,
    allowed_films,
    read_films,
    write_films,
)
from knn_lab.ui.controls import (
    LARGEST_SEED,
    button,
    buttons,
    number_field,
    side_by_side,
    undo_button,
)
from knn_lab.ui.plots import mark

NEW_FILM = (101.0, 20.0)
SETS = ("four", "generated")
RARER_GENRE = "comedy"  # no film starts with it, so its tool is folded away until it is used
KEYS = ("data", "films", "x", "y")


class FilmEditor:
    """Applies what the user just did. Then `films` and `new_film` are what the lesson uses."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.tool = board.link.choice("tool", ["move", *GENRES])
        for event in board.events("load"):
            board.link.set(**dict.fromkeys(KEYS) | {"data": event["data"]})
            board.own["selected"] = None
        self.source = board.link.choice("data", SETS)
        self.seed = board.link.whole("seed", 0, 0, LARGEST_SEED)
        original = four_films() if self.source == "four" else generated_films(self.seed)
        self.films = board.link.parse("films", read_films, original, allowed_films)
        # A place in the list shifts when a film is deleted, so events name a film by its id.
        self.ids: list[str] = board.own.get("ids") or []
        if len(self.ids) != len(self.films) or board.events("load"):
            self.ids = [self.new_id() for _ in self.films]
        for event in board.events("map") + board.events("film"):
            self.apply(event)
        board.own["ids"] = self.ids
        self.edited = self.films != original
        fields = side_by_side(board)
        self.new_film = tuple(
            number_field(board, key, t(f"movies.new_{key}"), default, (0, MOST_SCENES), fields)
            for key, default in zip("xy", NEW_FILM, strict=True)
        )
        self.tools()

    def new_id(self) -> str:
        self.board.own["ids_used"] = used = self.board.own.get("ids_used", 0) + 1
        return str(used - 1)

    def apply(self, event: dict[str, Any]) -> None:
        kind, name = event["kind"], event["id"]
        if name == "new" and kind == "move":
            self.board.link.set(x=event["x"], y=event["y"])
        elif kind == "tap" or (name == "new" and kind == "pick"):  # Enter on the new film adds too
            self.add(event["x"], event["y"])
        elif name in self.ids:
            self.edit(self.ids.index(name), event)

    def add(self, fights: float, kisses: float) -> None:
        if self.tool not in GENRES:
            return
        if len(self.films) == MOST_FILMS:
            self.board.notices.append(t("movies.too_many", most=MOST_FILMS))
            return
        self.ids = [*self.ids, self.new_id()]
        self.replace(len(self.films), Film(fights, kisses, self.tool))

    def edit(self, place: int, event: dict[str, Any]) -> None:
        kind, film = event["kind"], self.films[place]
        if kind == "pick":
            self.board.own["selected"] = None if place == self.selected else event["id"]
        elif kind == "move":
            self.replace(place, film._replace(fights=event["x"], kisses=event["y"]))
        elif kind == "relabel":
            self.replace(place, film._replace(genre=event["genre"]))
        elif kind == "remove" and len(self.films) == 1:
            self.board.notices.append(t("movies.last_film"))
        elif kind == "remove":
            self.ids = self.ids[:place] + self.ids[place + 1 :]
            self.replace(place)

    def replace(self, place: int, *films: Film) -> None:
        self.films = self.films[:place] + films + self.films[place + 1 :]
        self.board.link.set(films=write_films(self.films))

    @property
    def selected(self) -> int | None:
        name = self.board.own.get("selected")
        return self.ids.index(name) if name in self.ids else None

    def selected_film(self) -> Node:
        if self.selected is None:
            return None
        film, name = self.films[self.selected], self.ids[self.selected]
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

    @property
    def uses_rarer_genre(self) -> bool:
        return RARER_GENRE in (self.tool, *(film.genre for film in self.films))

    def rarer_tool(self) -> Node:
        label, click = ["+ ", genre_label(RARER_GENRE)], {"set": {"tool": RARER_GENRE}}
        tool = h("button", label, click=click, data_testid=f"tool-{RARER_GENRE}")
        field = h("div.field", h("span", t("movies.third_genre")), row(tool))
        return not self.uses_rarer_genre and field

    def tools(self) -> None:
        offered = [genre for genre in GENRES if genre != RARER_GENRE or self.uses_rarer_genre]
        adding = {genre: ["+ ", genre_label(genre)] for genre in offered}
        buttons(
            self.board,
            "tool",
            t("movies.tool"),
            {"move": t("movies.tool_move")} | adding,
            classes="pairs" if self.uses_rarer_genre else "",
        )
        other = SETS[1 - SETS.index(self.source)]
        self.board.controls(
            row(
                undo_button(),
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
