"""What we tell the user about their table, short of refusing it."""

from collections.abc import Iterable

from knn_core.errors import messages


class Note:
    """Like an InputError, but nothing is wrong: `code` names a message in `messages/`."""

    def __init__(self, code: str, /, **details: object) -> None:
        self.code = code
        self.details = details

    def translate(self, language: str) -> str:
        return messages()[self.code][language].format(**self.details)

    def __repr__(self) -> str:
        return self.translate("en")


def listed(items: Iterable[object], most: int = 5) -> str:
    """The first few, for a message."""
    texts = [shortened(str(item)) for item in items]
    return ", ".join(texts[:most] + ["…"] * (len(texts) > most))


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[: most - 1] + "…"
