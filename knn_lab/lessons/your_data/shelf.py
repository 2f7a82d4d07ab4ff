"""The teacher's tables: the files in the data folder's tables/."""

import re
from typing import NamedTuple
from unicodedata import normalize

from knn_core import InputError
from knn_core.datasets.folders import data_folder
from knn_core.tables.examples import EXAMPLES
from knn_core.tables.limits import MAX_BYTES, MAX_MEGABYTES
from knn_lab.board.authored import Saved, files_in
from knn_lab.work.files import File


class Shelved(NamedTuple):
    title: str
    saved: Saved


def shelved_tables() -> dict[str, Shelved]:
    """By their names in links. A name that is taken keeps its ending: iris.csv is iris-csv."""
    tables: dict[str, Shelved] = {}
    for saved in files_in(data_folder() / "tables"):
        title, taken = saved.path.stem, ("", "yours", *EXAMPLES, *tables)
        if in_links(title) in taken:
            title = saved.path.name
        name = in_links(title)
        while name in taken:
            name += "2"
        tables[name] = Shelved(title.encode(errors="replace").decode(), saved)
    return tables


def in_links(title: str) -> str:
    return re.sub(r"\W+", "-", normalize("NFC", title).lower()).strip("-")


def load(saved: Saved) -> File:
    if saved.size > MAX_BYTES:
        raise InputError("table_too_large", limit=MAX_MEGABYTES)
    try:
        return File(saved.path.name, saved.path.read_bytes())
    except OSError as error:
        raise InputError("authored_not_opened", why=error.strerror) from error
