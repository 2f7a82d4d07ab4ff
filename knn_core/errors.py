"""Notes, and the one error that bad input raises, worded in English and Chinese."""

import tomllib
from functools import cache, partial
from importlib.resources import files

from knn_core.commands import launcher


class Note:
    """Something to tell the user. `code` names a message in `messages/`; `details` fill it in."""

    def __init__(self, code: str, /, **details: object) -> None:
        self.code = code
        self.details = details

    def translate(self, language: str) -> str:
        return messages()[self.code][language].format(**{"launcher": launcher()} | self.details)

    def __repr__(self) -> str:
        return self.translate("en")


class InputError(Note, ValueError):
    """A note that says why input cannot be used."""

    def __init__(self, code: str, /, **details: object) -> None:
        Note.__init__(self, code, **details)
        ValueError.__init__(self, self.translate("en"))

    def __reduce__(self) -> tuple[object, ...]:
        # GridSearchCV's workers send errors back by pickle.
        return partial(InputError, self.code, **self.details), ()


@cache
def messages() -> dict[str, dict[str, str]]:
    """Every message, as {code: {language: template}}."""
    return {
        code: wordings
        for file in (files("knn_core") / "messages").iterdir()
        if file.name.endswith(".toml")
        for code, wordings in tomllib.loads(file.read_text(encoding="utf-8")).items()
    }
