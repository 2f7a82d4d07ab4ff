"""The training digits of each view. They are built once, shared by every visitor and read-only."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from cachetools import LRUCache, cached

from knn_core.arrays import Bools, Bytes, Floats, Ints
from knn_core.datasets.book import installed_digits
from knn_core.datasets.builtin_digits import builtin_digits
from knn_core.datasets.digit_files import SIDE, DigitSplit, load_digit_files
from knn_core.digits.generated import stored_features
from knn_core.digits.search import MAX_K, Search, search_in
from knn_core.digits.views import VIEWS, Seen, View, see
from knn_core.pieces import PoliteCondition

CLASSES = 10


@dataclass(frozen=True, eq=False)
class Digits:
    """Labelled digits, with what each view sees of them."""

    bitmaps: Bools
    labels: Ints
    seen: Seen

    def __post_init__(self) -> None:
        for array in self.bitmaps, self.labels, *self.seen.values():
            array.flags.writeable = False

    def __len__(self) -> int:
        return len(self.labels)


@dataclass(frozen=True, eq=False)
class DigitData:
    """A test set, and the training digits: the data's own first, then other real and generated."""

    name: str
    train: Digits
    test: Digits
    sizes: dict[View, int]  # each view trains on this many digits from the start of `train`
    first_generated: int
    searches: dict[View, Search]

    @property
    def max_k(self) -> int:
        return min(MAX_K, *self.sizes.values())

    def features(self, view: View) -> Bytes:
        return self.train.seen[view][: self.sizes[view]]


def digit_data(book: bool = True) -> DigitData:
    """The book's digits if they are wanted and installed, or else the built-in ones."""
    path = installed_digits() if book else None
    return load(path, path.stat().st_mtime_ns if path else 0)


@cached(LRUCache(3), condition=PoliteCondition())
def load(path: Path | None, _changed: int = 0) -> DigitData:
    split = load_digit_files(path) if path else builtin_digits()
    extra = [real_training(builtin_digits())] if path else []
    parts = [real_training(split), *extra, Digits(*stored_features())]
    train = join(parts)
    # The raw view is the textbook method, so it gets the textbook's training set and no more.
    sizes = {view: len(parts[0] if view == "raw" else train) for view in VIEWS}
    return DigitData(
        name="book" if path else "builtin",
        train=train,
        test=described(as_bitmaps(split.test), split.test_labels),
        sizes=sizes,
        first_generated=len(train) - len(parts[-1]),
        searches={view: search_in(train.seen[view][: sizes[view]], view) for view in VIEWS},
    )


def real_training(split: DigitSplit) -> Digits:
    return described(as_bitmaps(split.train), split.train_labels)


def described(bitmaps: Bools, labels: Ints) -> Digits:
    return Digits(bitmaps, labels, see(bitmaps, bitmaps))


def as_bitmaps(rows: Floats) -> Bools:
    return rows.reshape(-1, SIDE, SIDE) > 0


def join(parts: list[Digits]) -> Digits:
    """For digits with no close-up of their own, whose raw pixels are their bitmaps."""
    bitmaps = np.concatenate([part.bitmaps for part in parts])
    seen: Seen = {"raw": bitmaps.view(np.uint8)}
    for view in VIEWS[1:]:
        seen[view] = np.concatenate([part.seen[view] for part in parts])
    return Digits(bitmaps, np.concatenate([part.labels for part in parts]), seen)
