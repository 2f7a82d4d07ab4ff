"""Find and erase straight lines that run across a picture. Transpose it for upright ones."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from knn_core.arrays import Floats, Ints
from knn_core.digits.cleanup import Greys

SLOPES = np.linspace(-0.5, 0.5, 161, dtype=np.float32)
FAINTEST_LINE = 0.04
SLENDER = 20  # a printed line is at least this many times as long as it is thick
MOST_LINES = 120
MOST_POINTS = 6000  # that vote


class Line(NamedTuple):
    rows: Floats  # one for each column
    columns: Ints

    @property
    def length(self) -> int:
        return len(self.columns)

    @property
    def ends(self) -> tuple[Ints, Ints]:
        return self.rows[[0, -1]].astype(int), self.columns[[0, -1]]


def straight_lines(thin: Greys, darkness: Greys) -> list[Line]:
    """The long, slender runs of ink."""
    shortest = max(16, max(thin.shape) // 14)
    height, width = thin.shape
    inked = ndimage.maximum_filter1d(thin, 3, axis=0) > FAINTEST_LINE
    hidden = darkness > 0.7 * darkness.max()  # a broad stroke hides the line that it crosses
    lines = []
    for rows in islice(courses(thin, 0.7 * shortest), MOST_LINES):
        path = np.rint(rows).astype(int).clip(0, height - 1), np.arange(width)
        within = (rows > -1) & (rows < height)
        on = inked[path] & within
        closed = ndimage.grey_closing(on | hidden[path], shortest // 2 | 1, mode="nearest") & within
        for (run,) in ndimage.find_objects(ndimage.label(closed)[0]):
            if run.stop - run.start >= shortest and on[run].mean() > 0.6:
                lines.append(Line(rows[run].clip(0, height - 1), np.arange(width)[run]))
    return [line for line in lines if line.length > SLENDER * thickness(line, darkness)]


def courses(thin: Greys, fewest_votes: float) -> Iterator[Floats]:
    """Hough's transform: each point on a ridge of ink votes for every line through it."""
    smooth = ndimage.uniform_filter(thin, 3)
    below, above = np.roll(smooth, -3, axis=0), np.roll(smooth, 3, axis=0)
    ridge = smooth == ndimage.maximum_filter1d(smooth, 5, axis=0)
    ys, xs = np.nonzero(ridge & (smooth - np.minimum(above, below) > FAINTEST_LINE / 2))
    step = 1 + len(xs) // MOST_POINTS
    ys, xs = ys[xs % step == 0], xs[xs % step == 0]
    height, width = thin.shape
    span = (height + width) // 2 + 2
    cells = ((ys[:, None] - xs[:, None] * SLOPES + width / 2) / 2).astype(int)
    cells += np.arange(len(SLOPES)) * span
    # A stroke that runs along a line pulls its ridge aside, so the finest ridges vote first.
    fine = np.maximum(above, below)[ys, xs] < smooth[ys, xs] / 2
    unused = np.ones(len(xs), dtype=bool)
    for allowed in fine, np.ones_like(fine):
        votes = np.bincount(cells[unused & allowed].ravel(), minlength=len(SLOPES) * span)
        while votes[best := votes.argmax()] >= max(3, fewest_votes / step):
            voters = unused & allowed & (cells[:, best // span] == best)
            fit = np.polyfit(xs[voters], ys[voters], 1)
            voters |= unused & (np.abs(np.polyval(fit, xs) - ys) < 2)
            counted = voters & allowed
            slope, start = np.polyfit(xs[counted], ys[counted], 1)
            yield start + slope * np.arange(width)
            np.subtract.at(votes, cells[counted].ravel(), 1)
            unused &= ~voters


def thickness(line: Line, darkness: Greys) -> float:
    """Where it is thin, since a stroke may run along the rest."""
    rows = np.rint(line.rows).astype(int) + np.arange(-6, 7)[:, None]
    strip = darkness[rows.clip(0, len(darkness) - 1), line.columns]
    strip = strip - strip.min(axis=0)
    return float(np.percentile((strip > strip.max(axis=0) / 2).sum(axis=0), 15))


def erase(line: Line, darkness: Greys) -> None:
    """Paint a line out, but for strokes that cross it or are darker than it."""
    height, width = darkness.shape
    reach = max(4, max(height, width) // 50)
    columns = np.arange(line.columns[0] - 2, line.columns[-1] + 3).clip(0, width - 1)
    centres = np.rint(np.pad(line.rows, 2, mode="edge")).astype(int)
    rows = (centres + np.arange(-reach, reach + 1)[:, None]).clip(0, height - 1)
    strip = darkness[rows, columns]
    profile = np.percentile(strip, 15, axis=1)  # not the median: a stroke may run beside it
    level = np.median(strip[reach - 1 : reach + 2].max(axis=0))
    clear = np.flatnonzero(profile - profile.min() < 0.25 * (level - profile.min()))
    top = max(clear[clear < reach].max(initial=0) - 1, 0)
    bottom = min(clear[clear > reach].min(initial=2 * reach) + 1, 2 * reach)
    above, below = ndimage.maximum_filter1d(strip[[top, bottom]], 5)
    band = strip[top + 1 : bottom]
    crossing = np.minimum(band, np.minimum(above, below))
    darker = (
        band
        > 1.15 * ndimage.maximum_filter1d(profile, 3)[top + 1 : bottom, None] + 0.25 * level + 0.03
    )
    darkness[rows[top + 1 : bottom], columns] = np.where(darker, band, crossing)
