"""Fill the gaps, encode the words and scale the numbers, as learnt from training rows only."""

from dataclasses import dataclass

import numpy as np

from knn_core.arrays import Bools, Floats, Ints
from knn_core.batches import batches
from knn_core.scaling import Scaler, Scaling, fit_scaler
from knn_core.tables.problem import Feature

BATCH_CELLS = 300_000


@dataclass(frozen=True)
class Encoder:
    """Turns a problem's values into points: one axis for a number, and one for each category."""

    fills: Floats  # for each feature: the median, or the commonest category
    sources: Ints  # for each axis: the feature that it comes from
    categories: Floats  # for each axis: the category that it stands for, or NaN

    @property
    def is_category(self) -> Bools:
        return ~np.isnan(self.categories)

    def __call__(self, values: Floats) -> Floats:
        points = values.take(self.sources, axis=1)
        np.copyto(points, self.fills[self.sources], where=np.isnan(points))
        words = self.is_category
        points[:, words] = points[:, words] == self.categories[words]
        return points

    def fit_scaler(self, points: Floats, scaling: Scaling) -> Scaler:
        """Categories stay 0 and 1: as z-scores, the rare ones would outweigh everything."""
        scale, words = fit_scaler(points, scaling), self.is_category
        return Scaler(np.where(words, 0, scale.origin), np.where(words, 1, scale.unit))

    def axis_names(self, features: tuple[Feature, ...]) -> list[str]:
        return [
            features[source].name if np.isnan(place) else features[source].worded(int(place))
            for source, place in zip(self.sources, self.categories, strict=True)
        ]


def fit_encoder(train: Floats, features: tuple[Feature, ...]) -> Encoder:
    fills, axes = medians(train), []
    for source, feature in enumerate(features):
        if feature.categories:
            # A category that no training row has gets no axis: it is 0 on all the others.
            known = train[~np.isnan(train[:, source]), source]
            places, counts = np.unique(known if len(known) else [0], return_counts=True)
            fills[source] = places[counts.argmax()]
            axes += [(source, place) for place in places]
        else:
            axes.append((source, np.nan))
    sources, categories = map(np.array, zip(*axes, strict=True))
    return Encoder(fills, sources, categories.astype(float))


def medians(rows: Floats) -> Floats:
    """Of each column's known values, or 0. Many columns at once, as leave-one-out asks often."""
    found = np.empty(rows.shape[1])
    for part in batches(rows.shape[1], len(rows), BATCH_CELLS):
        ordered = np.sort(rows[:, part], axis=0)  # gaps go last
        known = (~np.isnan(ordered)).sum(axis=0)
        middle = np.take_along_axis(ordered, np.array([(known - 1) // 2, known // 2]), axis=0)
        found[part] = middle.mean(axis=0)
    return np.nan_to_num(found)
