"""The interface's words, in English and Simplified Chinese."""

import tomllib
from collections.abc import Iterable
from contextvars import ContextVar
from pathlib import Path
from typing import TypeVar

Option = TypeVar("Option", bound=str)

LANGUAGES = {"en": "English", "zh": "中文"}
HTML_LANGUAGES = {"en": "en", "zh": "zh-CN"}

language: ContextVar[str] = ContextVar("language", default="en")

# locales/movies.toml holds `title.en` and `title.zh`, which are asked for as "movies.title".
TEXTS: dict[str, dict[str, str]] = {
    f"{path.stem}.{name}": wordings
    for path in (Path(__file__).parents[1] / "locales").glob("*.toml")
    for name, wordings in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


def t(key: str, /, **values: object) -> str:
    return TEXTS[key][language.get()].format(**values)


def worded(prefix: str, options: Iterable[Option]) -> dict[Option, str]:
    """Each option's label, from the keys `<prefix>_<option>`."""
    return {option: t(f"{prefix}_{option}") for option in options}


def number(value: float) -> str:
    """Two decimals, or three significant digits below 1. Whole numbers stay whole."""
    if abs(value) < 1e15 and value == round(value):
        return f"{value + 0:,.0f}"
    return f"{value:,.2f}" if 1 <= abs(value) < 1e15 else f"{value:.3g}"
