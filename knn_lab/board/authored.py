"""Steps and questions are TOML files, ours or a teacher's. A mistake spoils only its own table."""

import re
import tomllib
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, get_origin

from knn_core.errors import Note
from knn_lab.board.i18n import LANGUAGES, language
from knn_lab.board.nodes import Node
from knn_lab.paths import LABS

Record = TypeVar("Record")
Words = dict[str, str]  # by language; one is enough

PLACEHOLDER = re.compile(r"(?<!\{)\{([a-z_][a-z_0-9]*)\}")
HEADING = re.compile(r"\s*[\[【［][^.\[\]\"]+([\]】］]|$)")
WIDE_SIGNS = re.compile(r"^[^\"]*[“”‘’＝【】［］\u3000\xa0]|[”“]\s*$|\"，")
LITTER = re.compile(r"^[.~]|~$|^(thumbs\.db|desktop\.ini)$")
NOT_SETTINGS = ("lang", "step", "present", "embed", "task")
MOST_BAD_LINES = 5  # of a file, before all of it is left out


class Saved(NamedTuple):
    """One version of a file, as the key of a cache."""

    path: Path
    size: int
    written: int
    changed: int  # such as in its permissions


class Mistake(ValueError):
    def __init__(self, code: str, /, **details: object) -> None:
        self.code, self.details = code, details


def said(words: Words) -> str:
    return words.get(language.get()) or next(iter(words.values()), "")


def filled(words: Words, value_of: Callable[[str], Node]) -> list[Node]:
    """The text, with each {name} replaced. It stays text, and {{x}} gives {x}."""
    pieces = PLACEHOLDER.split(said(words))
    return [
        value_of(piece) if i % 2 else piece.replace("{{", "{").replace("}}", "}")
        for i, piece in enumerate(pieces)
    ]


def place_of(path: Path) -> str:
    return f"{path.parent.name}/{path.name}"


def lesson_named(name: str) -> str:
    """As in the address bar, or as in pages/."""
    lesson = name.lower().replace("-", "_")
    if lesson not in LABS:
        raise Mistake("authored_unknown", key=name, known=", ".join(LABS))
    return lesson


def settings_in(link: str) -> str:
    """From "k=3&p=1", or from a whole address as "Copy link" gives it."""
    query = re.sub(r"^(https?://|/)[^?]*|^[\w-]*(?=\?)", "", link.strip()).removeprefix("?")
    settings = [setting.strip() for setting in query.split("&") if setting.strip()]
    pairs = [re.fullmatch(r"(\w+) *= *([^=]+)", setting) for setting in settings]
    if not all(pairs):
        raise Mistake("authored_bad_link", link=link)
    named = ((pair[1].lower(), pair[2]) for pair in pairs if pair)
    return "&".join(f"{key}={value}" for key, value in named if key not in NOT_SETTINGS)


def read_tables(
    path: Path, make: Callable[[str, Any], Record], faults: list[Note]
) -> dict[str, Record]:
    """Each table of the file by its name, except those that `make` refuses."""
    file, records = place_of(path), {}
    for name, table in read_toml(path, faults).items():
        try:
            if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name, re.IGNORECASE | re.ASCII):
                raise Mistake("authored_bad_name")
            records[name] = make(name, table)
        except Mistake as mistake:
            faults.append(Note(mistake.code, file=file, table=name, **mistake.details))
    return records


def read_toml(path: Path, faults: list[Note]) -> dict[str, Any]:
    file = place_of(path)
    if path.suffix.lower() != ".toml":
        faults.append(Note("authored_not_toml", file=file))
        return {}
    try:
        return sound_tables(path.read_text(encoding="utf-8-sig").split("\n"), file, faults)
    except UnicodeError:
        faults.append(Note("authored_not_utf_8", file=file))
    except (OSError, tomllib.TOMLDecodeError) as error:
        faults.append(Note("authored_unreadable", file=file, why=getattr(error, "strerror", error)))
    return {}


def sound_tables(lines: list[str], file: str, faults: list[Note]) -> dict[str, Any]:
    """A table with a line that is not TOML is blanked, and the rest are read again."""
    for _ in range(MOST_BAD_LINES):
        try:
            return tomllib.loads("\n".join(lines) + "\n")
        except tomllib.TOMLDecodeError as error:
            if not (place := re.search(r" \(at line (\d+), column \d+\)$", str(error))):
                raise
            bad, why = int(place[1]) - 1, str(error)[: place.start()]
        code = "authored_wide_signs" if WIDE_SIGNS.search(lines[bad]) else "authored_bad_line"
        faults.append(Note(code, file=file, line=bad + 1, text=lines[bad].strip()[:60], why=why))
        headings = [i for i, line in enumerate(lines) if HEADING.match(line)]
        start = max((i for i in headings if i <= bad), default=0)
        end = min((i for i in headings if i > bad), default=len(lines))
        lines[start:end] = [""] * (end - start)
    return tomllib.loads("\n".join(lines))


def record(kind: Callable[..., Record], table: Any, **given: Any) -> Record:
    """A dataclass from a table, whose keys and types must be its fields'."""
    known = {each.name: each for each in fields(kind) if each.name not in given}  # type: ignore[arg-type]
    if not isinstance(table, dict):
        raise Mistake("authored_not_a_table")
    values = {}
    for key, value in table.items():
        check_among("authored_unknown_key", key, known)
        if known[key].type == Words and isinstance(value, str):
            value = {"en": value}
        wanted = get_origin(known[key].type) or known[key].type
        if type(value) is not wanted or not has_plain_items(value, known[key].type):
            raise Mistake("authored_wrong_type", key=key)
        if key in ("link", "then"):
            value = settings_in(value)
        values[key] = lesson_named(value) if key == "lesson" and value else value
    for key, each in known.items():
        if key not in values and each.default is each.default_factory is MISSING:
            raise Mistake("authored_missing_key", key=key)
    return kind(**values, **given)


def has_plain_items(value: Any, kind: Any) -> bool:
    if kind == Words:
        return all(code in LANGUAGES and type(text) is str for code, text in value.items())
    return kind != list[str] or all(type(item) is str for item in value)


def check_among(code: str, value: str, known: Collection[str]) -> None:
    if value not in known:
        raise Mistake(code, key=value, known=", ".join(known))


def files_in(folder: Path) -> tuple[Saved, ...]:
    """Without what editors and file managers leave behind, or what goes while we look."""
    found = []
    with suppress(OSError):
        for path in sorted(folder.iterdir()):
            with suppress(OSError):
                if not LITTER.search(path.name.lower()) and path.is_file():
                    facts = path.stat()
                    found.append(Saved(path, facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns))
    return tuple(found)


def stamp(folder: Path) -> tuple[Saved, ...]:
    """A folder's TOML files, with those that Notepad has named .toml.txt."""
    found, endings = files_in(folder), (".toml", ".toml.txt")
    return tuple(one for end in endings for one in found if one.path.name.lower().endswith(end))
