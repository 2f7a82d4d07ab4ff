"""The order in which classes are listed. Their numbers, which settle ties, never change."""

from collections.abc import Iterable, Sequence


class RankedNames(list[str]):
    """Names by class number, for classes with an order of their own, such as low to high."""

    def __init__(self, names: Iterable[str], order: Iterable[int]) -> None:
        super().__init__(names)
        self.order = list(order)


def in_order(names: Sequence[str]) -> list[int]:
    """The class numbers to list. A class whose name is empty has no rows, and is left out."""
    labels = names.order if isinstance(names, RankedNames) else range(len(names))
    return [label for label in labels if names[label]]
