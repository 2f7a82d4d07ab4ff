"""Code in pieces. A script joins them; a notebook gives each a cell, under its own heading."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from knn_core.experiments.trial import Trial
from knn_lab.board.i18n import TEXTS, language

Files = tuple[tuple[str, str], ...]  # names and texts

LABELS = {texts["en"]: texts for key, texts in TEXTS.items() if key.startswith("code.prints_")}
LABEL = re.compile('(?<=")(?:{})(?=[:"]| \\{{)'.format("|".join(map(re.escape, LABELS))))

DATA_FILE = """\
from pathlib import Path


def data_file(name):
    return Path(globals().get("__file__", "knn.py")).with_name(name)
"""


class Piece(NamedTuple):
    topic: str  # its words are `cell_<topic>` in locales/code.toml
    code: str
    in_script: bool = True


@dataclass(frozen=True)
class Handout:
    """The pieces open the trial's data.csv, and any `more_files`, with `data_file(name)`."""

    about: str
    pieces: tuple[Piece, ...]
    trial: Trial | None = None
    more_files: Files = ()

    @property
    def script(self) -> str:
        codes = [DATA_FILE] * bool(self.trial) + [p.code for p in self.pieces if p.in_script]
        return f"# {self.about}\n" + "\n\n".join(codes)


def translated(code: str) -> str:
    """Our own lines, with the labels that they print in the page's language."""
    return LABEL.sub(lambda label: LABELS[label[0]][language.get()], code)
