"""The one error that bad input raises, worded in English and Chinese."""

import tomllib
from functools import cache, partial
from importlib.resources import files

from knn_core.commands import launcher


class InputError(ValueError):
    """Input that cannot be used. `code` names a message in `messages/`; `details` fill it in."""

    def __init__(self, code: str, /, **details: object) -> None:
        self.code = code
        self.details = details
        super().__init__(self.translate("en"))

    def translate(self, language: str) -> str:
        return messages()[self.code][language].format(**{"launcher": launcher()} | self.details)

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
