"""The link names columns by their place. On another sheet, settings follow the column's name."""

import re

from knn_lab.board import Board
from knn_lab.lessons.your_data.reading import read_as_asked
from knn_lab.lessons.your_data.source import Source, last_good

ONE_COLUMN = ("target", "across", "up")  # "3", or "3.1" for one of its categories
MANY_COLUMNS = ("flip", "text", "numbers")  # "0.3.4"
ABOUT_A_SHEET = re.compile(
    "|".join([*ONE_COLUMN, *MANY_COLUMNS, r"(kind|x)\d+|row|typed_over|header"])
)


def carry_settings_over(board: Board, source: Source) -> None:
    before, now = last_good(board), board.link.values
    if not before or source.file is None or before.get("sheet") == now.get("sheet"):
        return
    settings = about_a_sheet(now)
    if settings != about_a_sheet(before):
        return  # they came with the sheet, as when the browser goes back
    plain = {key: text for key, text in now.items() if key not in settings}
    old, new = (column_names(board, source, link) for link in (before, plain))
    moved = {str(place): str(new.index(name)) for place, name in enumerate(old) if name in new}
    board.link.values = plain
    for key, text in settings.items():
        column, dot, category = text.partition(".")
        if key in ONE_COLUMN and column in moved:
            board.link.set(**{key: moved[column] + dot + category})
        elif key in MANY_COLUMNS:
            places = [moved[place] for place in text.split(".") if place in moved]
            board.link.set(**{key: ".".join(places) or None})
        elif key.startswith("kind") and key[4:] in moved:
            board.link.set(**{f"kind{moved[key[4:]]}": text})


def about_a_sheet(link: dict[str, str]) -> dict[str, str]:
    return {key: text for key, text in link.items() if ABOUT_A_SHEET.fullmatch(key)}


def column_names(board: Board, source: Source, link: dict[str, str]) -> list[str]:
    return list(read_as_asked(board.unseen(board.lesson, link), source)[0].frame)
