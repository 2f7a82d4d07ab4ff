"""Users' names and values, cut to fit a message."""

from collections.abc import Iterable


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first few, for a message."""
    texts = [shortened(str(item)) for item in items]
    return ", ".join(texts[:most] + ["…"] * (len(texts) > most))


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
