"""Sums that work on a calculator: the numbers in them get as many digits as the result needs."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from knn_core.arrays import Floats
from knn_core.distance import minkowski
from knn_lab.board.i18n import number, t
from knn_lab.board.nodes import Node, h

MOST_EXTRA_DIGITS = 14  # with these, a float is written in full
WRITTEN_OUT = 6  # terms of a sum; one subtotal stands for the rest


def operands(
    values: ArrayLike,
    calculate: Callable[[Floats], Any],
    result: Any,
    show: Callable[[Any], object] = number,
) -> list[str]:
    """The values as text, just long enough that calculating with the text gives `show(result)`."""
    exact, figure = np.ravel(values).tolist(), show(result)
    for extra in range(MOST_EXTRA_DIGITS + 1):
        typed = [rounded(value, extra) for value in exact]
        with np.errstate(all="ignore"):
            got = calculate(np.array(typed))
        # A result that ends in an exact half may be rounded either way.
        if any(show(got * nudge) == figure for nudge in (1, 1 - 1e-14, 1 + 1e-14)):
            break
    return [*map(as_typed, typed)]


def as_typed(value: float) -> str:
    return f"{value + 0:,}".removesuffix(".0")


def rounded(value: float, extra: int) -> float:
    """As `number` rounds it, with `extra` more digits."""
    if 1 <= abs(value) < 1e15:
        return round(float(value), 2 + extra)
    return float(f"{value:.{3 + extra}g}")


def signed(text: str) -> str:
    """A negative number needs brackets within a sum."""
    return f"(−{text[1:]})" if text.startswith("-") else text


def written_out(count: int) -> int:
    """How many of a sum's terms to write. A subtotal stands for at least two."""
    return count if count <= WRITTEN_OUT + 1 else WRITTEN_OUT


def with_subtotal(terms: Sequence[str], subtotal: str, count: int) -> str:
    """`count` is the number of terms in the whole sum."""
    if count > len(terms):
        terms = [*terms, t("steps.subtotal", subtotal=subtotal, count=count - len(terms))]
    return " + ".join(terms)


def written_mean(
    values: Floats, weights: Floats | None, mean: float, show: Callable[[float], str]
) -> str:
    """(Σ weight × value) ÷ Σ weight. Without weights, the sum ÷ the count."""
    count, n = len(values), written_out(len(values))
    factors = np.ones(count) if weights is None else weights
    texts = operands(
        [*factors[:n], *values[:n], factors[n:] @ values[n:], factors.sum()],
        lambda typed: (typed[:n] @ typed[n:-2] + typed[-2]) / typed[-1],
        mean,
        show,
    )
    *texts, rest, total = map(signed, texts)
    terms = texts[n:] if weights is None else [*map("{} × {}".format, texts[:n], texts[n:])]
    return f"({with_subtotal(terms, rest, count)}) ÷ {total}"


def written_votes(distances: Floats, weights: Floats, total: float, w: float) -> str:
    """One class's votes, as 1/dʷ + 1/dʷ + ... = total."""
    count, n = len(weights), written_out(len(weights))
    with np.errstate(all="ignore"):
        as_fractions = w > 0 and np.allclose(distances**-w, weights, atol=0)  # not so beside d = 0
    power = -w if as_fractions else 1
    *terms, rest = operands(
        [*(distances if as_fractions else weights)[:n], weights[n:].sum()],
        lambda typed: (typed[:-1] ** power).sum() + typed[-1],
        total,
    )
    if as_fractions:
        terms = [f"1/{term}" + ("" if w == 1 else f"^{w:g}") for term in terms]
    written = with_subtotal(terms, rest, count)
    return number(total) if written in ("", number(total)) else f"{written} = {number(total)}"


def written_distance(
    a: Floats, b: Floats, distance: float, p: float, units: Floats | None = None
) -> Node:
    """The Minkowski distance with its result. A scaled column's gap is divided by its unit."""
    n = len(a)
    texts = operands(
        [a, b, np.ones(n) if units is None else units],
        lambda typed: float(minkowski((typed[:n] - typed[n:-n]) / typed[-n:], np.zeros(n), p)),
        distance,
    )
    gaps = [
        f"{signed(ours)} − {signed(theirs)}"
        if unit == "1"
        else f"({signed(ours)} − {signed(theirs)}) ÷ {unit}"
        for ours, theirs, unit in zip(texts[:n], texts[n:-n], texts[-n:], strict=True)
    ]
    return [norm_of(gaps, p), h("strong", f" = {number(distance)}")]


def norm_of(gaps: Sequence[str], p: float) -> Node:
    if p == 2:
        return "√(" + " + ".join(f"({gap})²" for gap in gaps) + ")"
    if p == 1:
        return " + ".join(f"|{gap}|" for gap in gaps)
    if math.isinf(p):
        return "max(" + ", ".join(f"|{gap}|" for gap in gaps) + ")"
    terms = [[" + " if i else "", f"|{gap}|", h("sup", f"{p:g}")] for i, gap in enumerate(gaps)]
    return ["(", terms, ")", h("sup", f"1/{p:g}")]
