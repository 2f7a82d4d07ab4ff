"""The teacher's tables: the files in the data folder's tables/, and one handed out in class."""

import re
from contextlib import suppress
from typing import NamedTuple
from unicodedata import normalize

from knn_core import InputError
from knn_core.datasets.folders import data_folder
from knn_core.tables.examples import EXAMPLES
from knn_core.tables.limits import MAX_BYTES, MAX_MEGABYTES
from knn_lab.board.authored import Saved, files_in
from knn_lab.board.i18n import t
from knn_lab.class_file import store
from knn_lab.work.files import File

HANDOUT = "FROM handouts WHERE class = (SELECT class FROM teacher)"


class Shelved(NamedTuple):
    title: str
    saved: Saved | str  # or the id of a table that was handed out


def shelved_tables() -> dict[str, Shelved]:
    """By their names in links. A name that is taken keeps its ending: iris.csv is iris-csv."""
    tables: dict[str, Shelved] = {}
    for saved in files_in(data_folder() / "tables"):
        title, taken = saved.path.stem, ("", "yours", "class", *EXAMPLES, *tables)
        if in_links(title) in taken:
            title = saved.path.name
        name = in_links(title)
        while name in taken:
            name += "2"
        tables[name] = Shelved(title.encode(errors="replace").decode(), saved)
    with suppress(InputError):  # /class says what is wrong with its file
        for found in store.rows(f"SELECT name, id {HANDOUT}") if store.in_use else ():
            tables["class"] = Shelved(found["name"] or t("upload.pasted"), found["id"])
    return tables


def in_links(title: str) -> str:
    return re.sub(r"\W+", "-", normalize("NFC", title).lower()).strip("-")


def load(saved: Saved | str) -> File:
    if isinstance(saved, str):
        return File(*store.rows(f"SELECT name, data {HANDOUT}")[0])
    if saved.size > MAX_BYTES:
        raise InputError("table_too_large", limit=MAX_MEGABYTES)
    try:
        return File(saved.path.name, saved.path.read_bytes())
    except OSError as error:
        raise InputError("authored_not_opened", why=error.strerror) from error
