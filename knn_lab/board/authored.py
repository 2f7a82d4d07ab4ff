"""Steps and questions are TOML files, ours or a teacher's. A mistake spoils only its own table."""

import re
import tomllib
from collections.abc import Callable, Collection
from dataclasses import MISSING, fields
from pathlib import Path
from typing import Any, TypeVar, get_origin

from knn_core.errors import Note
from knn_lab.board.i18n import LANGUAGES, language
from knn_lab.board.nodes import Node

Record = TypeVar("Record")
Words = dict[str, str]  # by language; one is enough

PLACEHOLDER = re.compile(r"\{([a-z_0-9]+)\}")


class Mistake(ValueError):
    def __init__(self, code: str, /, **details: object) -> None:
        self.code, self.details = code, details


def said(words: Words) -> str:
    return words.get(language.get()) or next(iter(words.values()), "")


def filled(words: Words, value_of: Callable[[str], Node]) -> list[Node]:
    """The text, with each {name} replaced. It stays text: nothing else in it has a meaning."""
    pieces = PLACEHOLDER.split(said(words))
    return [value_of(piece) if i % 2 else piece for i, piece in enumerate(pieces)]


def read_tables(
    path: Path, make: Callable[[str, Any], Record], faults: list[Note]
) -> dict[str, Record]:
    """Each table of the file by its name, except those that `make` refuses."""
    try:
        tables = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeError:
        faults.append(Note("authored_not_utf_8", file=path.name))
        return {}
    except (OSError, tomllib.TOMLDecodeError) as error:
        faults.append(Note("authored_unreadable", file=path.name, why=error))
        return {}
    records = {}
    for name, table in tables.items():
        try:
            if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name, re.IGNORECASE):
                raise Mistake("authored_bad_name")
            records[name] = make(name, table)
        except Mistake as mistake:
            faults.append(Note(mistake.code, file=path.name, table=name, **mistake.details))
    return records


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
        values[key] = value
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


def stamp(folder: Path) -> tuple[tuple[Path, int], ...]:
    """A folder's TOML files and when each was saved, as the key of a cache."""
    return tuple((path, path.stat().st_mtime_ns) for path in sorted(folder.glob("*.toml")))
