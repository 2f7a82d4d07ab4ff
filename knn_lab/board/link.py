"""A lesson's settings, as they stand in the URL."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from knn_lab.board.i18n import number, t

Value = TypeVar("Value")
Option = TypeVar("Option", bound=str)

MOST_OPTIONS_NAMED = 12


class Link:
    """Reads settings. One that cannot be used gives its default, and is listed in `refused`."""

    def __init__(self, values: Mapping[str, str | None]) -> None:
        self.values = {key: text for key, text in values.items() if text is not None}
        self.refused: dict[str, str] = {}
        self.allowed: dict[str, str] = {}  # what each refused setting may be, in words

    def set(self, **changes: object) -> None:
        """Change the URL. None removes a setting."""
        for key, value in changes.items():
            if value is None:
                self.values.pop(key, None)
            else:
                self.values[key] = as_text(value)

    def parse(
        self, key: str, read: Callable[[str], Value], default: Value, allowed: Callable[[], str]
    ) -> Value:
        """`read` raises a ValueError for text that it cannot use. `allowed` says what it can."""
        if key not in self.values:
            return default
        try:
            return read(self.values[key])
        except ValueError:
            self.refused[key], self.allowed[key] = self.values[key], allowed()
            return default

    def choice(self, key: str, options: Sequence[Option], default: Option | None = None) -> Option:
        fallback = options[0] if default is None else default

        def read(text: str) -> Option:
            """Another letter case will do, if only one option matches."""
            alike = [option for option in options if option.lower() == text.lower()]
            (chosen,) = {option for option in alike if option == text} or alike
            self.values[key] = chosen
            return chosen

        return self.parse(key, read, fallback, partial(one_of, options))

    def number(self, key: str, default: float, low: float, high: float) -> float:
        """Adding 0 turns -0 into 0."""
        allowed = partial(between, "common.allowed_number", low, high)
        return self.parse(key, lambda text: within(float(text) + 0, low, high), default, allowed)

    def whole(self, key: str, default: int, low: int, high: int, usable: int | None = None) -> int:
        """Give `usable` if the caller lowers anything above that. A refusal then names it."""
        allowed = partial(between, "common.allowed_whole", low, high if usable is None else usable)
        return self.parse(key, lambda text: within(int(text), low, high), default, allowed)

    def stop(self, key: str, stops: Sequence[float], default: float) -> float:
        """A slider's value: the stop that is nearest to the setting."""
        value = self.number(key, default, stops[0], stops[-1])
        if math.isinf(stops[-1]) and value > 2 * stops[-2]:  # 1/value is nearer to 1/∞
            return stops[-1]
        return nearest(stops, value)


def one_of(options: Sequence[str]) -> str:
    named = [option for option in options if option]
    if len(named) > MOST_OPTIONS_NAMED:
        named = [*named[: MOST_OPTIONS_NAMED - 1], "…", named[-1]]
    return t("common.allowed_options", options=t("answer.comma").join(named))


def between(wording: str, low: float, high: float) -> str:
    return t(wording, low=number(low), high="∞" if math.isinf(high) else number(high))


Number = TypeVar("Number", int, float)


def within(value: Number, low: float, high: float) -> Number:
    if not low <= value <= high:
        raise ValueError(f"{value} is not from {low} to {high}")
    return value


def nearest(stops: Sequence[Number], value: float) -> Number:
    return min(stops, key=lambda stop: abs(stop - value))


def as_text(value: object) -> str:
    return f"{value:.14g}" if isinstance(value, float) else str(value)
