"""The pad's reader: see the drawing, find its neighbours, let them vote."""

from dataclasses import dataclass, field
from numbers import Integral
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from knn_core.arrays import Bools, Bytes, Ints
from knn_core.digits.drawing import Drawing, from_strokes
from knn_core.digits.gap_counts import MAX_FINITE_P
from knn_core.digits.pictures import MAX_MEGABYTES, from_file, is_text
from knn_core.digits.search import WANTED, search_in
from knn_core.digits.strokes import Strokes
from knn_core.digits.training import CLASSES, DigitData, Digits, digit_data
from knn_core.digits.views import BEST_VIEW, VIEWS, Seen, View, see
from knn_core.errors import InputError
from knn_core.explanation import Explanation, explain_neighbors
from knn_core.neighbors import Neighbors
from knn_core.search.selection import nearest_of
from knn_core.vote import TieBreak

FAR = 22  # between stroke directions at p=2; see docs/digits.md
NO_DIGIT = 27


class Example(NamedTuple):
    """One training digit."""

    bitmap: Bools
    features: Bytes
    source: Literal["real", "generated", "own"]


@dataclass(frozen=True)
class Reading:
    """What each view saw of one drawing, and how its neighbours voted at every k."""

    seen: Seen
    votes: dict[View, Explanation]
    far: bool  # unlike every training digit, so the vote means little


@dataclass(frozen=True, eq=False)
class DigitReader:
    """Plain KNN on digits. `own` holds one visitor's drawings, which follow the shared rows."""

    k: int = 3
    w: float = 0
    p: float = 2
    view: View = BEST_VIEW
    tie_break: TieBreak = "first"
    data: DigitData = field(default_factory=digit_data, repr=False)
    own: Digits | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.view not in VIEWS:
            raise InputError("digit_bad_view", view=self.view, views=", ".join(VIEWS))
        good_k = isinstance(self.k, Integral) and 1 <= self.k <= self.data.max_k
        if not (good_k and 0 <= self.w <= 4 and (1 <= self.p <= MAX_FINITE_P or self.p == np.inf)):
            raise InputError("digit_bad_settings", max_k=self.data.max_k, max_p=MAX_FINITE_P)

    def read_strokes(self, strokes: Strokes) -> int | None:
        """The digit in lines of (x, y), each in 0..1 with y down. None if the pad is blank."""
        drawing = from_strokes(strokes)
        return None if drawing is None else self.read(drawing)

    def read_image(self, path: str | Path) -> int:
        """The digit in a photo, a scan or a 32 × 32 text file."""
        try:
            with Path(path).open("rb") as file:
                data = file.read(MAX_MEGABYTES * 2**20 + 1)
        except OSError as error:
            raise InputError("picture_not_found", name=str(path)) from error
        return self.read(self.digit_in(data, Path(path).name))

    def digit_in(self, data: bytes, name: str) -> Drawing:
        """The digit in a file's bytes. A picture of something like no digit is refused."""
        drawing = from_file(data, name)
        if (
            not is_text(name)
            and self.strangeness(see(drawing.raw[None], drawing.framed[None])) > NO_DIGIT
        ):
            raise InputError("picture_cluttered", name=name)
        return drawing

    def strangeness(self, seen: Seen) -> float:
        """The distance to the nearest training digit, by one measure whatever the settings."""
        return float(self.neighbors(seen[BEST_VIEW], BEST_VIEW, p=2).distances.min())

    def read(self, drawing: Drawing) -> int:
        features = see(drawing.raw[None], drawing.framed[None])[self.view]
        return int(self.winners(self.vote(features, self.view))[self.k - 1])

    def winners(self, vote: Explanation) -> Ints:
        return vote.winners if self.tie_break == "first" else vote.nearest_winners

    def explain(self, drawing: Drawing) -> Reading:
        seen = see(drawing.raw[None], drawing.framed[None])
        votes = {view: self.vote(seen[view], view) for view in VIEWS}
        nearest = votes[BEST_VIEW].distances.min() if self.p == 2 else self.strangeness(seen)
        far = bool(nearest > FAR)
        return Reading({view: seen[view][0] for view in VIEWS}, votes, far)

    def vote(self, features: Bytes, view: View) -> Explanation:
        labels = self.data.train.labels[: self.data.sizes[view]]
        if self.own is not None:
            labels = np.concatenate([labels, self.own.labels])
        neighbors = self.neighbors(features, view, self.p)
        return explain_neighbors(neighbors, labels, CLASSES, self.data.max_k, self.w)

    def neighbors(self, features: Bytes, view: View, p: float) -> Neighbors:
        """The shared digits and the visitor's own are searched apart, so neither is copied."""
        shared = self.data.searches[view].nearest(features, p)
        if self.own is None:
            return shared
        own = search_in(self.own.seen[view], view).nearest(features, p)
        rows = np.hstack([shared.rows, own.rows + self.data.sizes[view]])
        return nearest_of(rows, np.hstack([shared.distances, own.distances]), WANTED)

    def example(self, row: int) -> Example:
        """The training digit that a neighbour's row number stands for, in this reader's view."""
        train, shared = self.data.train, self.data.sizes[self.view]
        if self.own is not None and row >= shared:
            row -= shared
            return Example(self.own.bitmaps[row], self.own.seen[self.view][row], "own")
        real = row < self.data.first_generated
        return Example(
            train.bitmaps[row], train.seen[self.view][row], "real" if real else "generated"
        )
