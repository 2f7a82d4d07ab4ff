"""Ways to spoil a table, to see what KNN can stand. Each keeps the same people in the test set.

With one seed, a larger amount adds to the damage that a smaller one did.
"""

from dataclasses import replace
from typing import Literal

import numpy as np

from knn_core.arrays import Floats, Ints
from knn_core.model.holdout import Holdout, hold_out
from knn_core.scaling import Scaling
from knn_core.splits import first_rows_split

Remedy = Literal["none", "copy", "thin"]
REMEDIES: tuple[Remedy, ...] = ("none", "copy", "thin")


def with_wrong_labels(clean: Holdout, share: float, seed: int) -> Holdout:
    """A share of the training rows get another class than their own."""
    train, random = clean.train, np.random.default_rng([seed, 1])
    shifts = random.integers(1, train.n_classes, len(train))
    chosen = random.permutation(len(train)) < round(share * len(train))
    return trained_on(clean, train.rows, (train.target + chosen * shifts) % train.n_classes)


def with_outliers(clean: Holdout, count: int, seed: int) -> Holdout:
    """Stray training rows come last: anywhere in the columns' ranges, and of any class."""
    train = clean.train
    low, high = train.rows.min(axis=0), train.rows.max(axis=0)
    strays = np.random.default_rng([seed, 2]).uniform(low, high, (count, len(low)))
    labels = np.random.default_rng([seed, 3]).integers(train.n_classes, size=count)
    return trained_on(clean, np.vstack([train.rows, strays]), np.append(train.target, labels))


def in_other_unit(clean: Holdout, column: int, unit: float, scaling: Scaling) -> Holdout:
    """The same facts, with one column counted in a larger unit."""
    features = clean.data.features.copy()
    features[:, column] /= unit
    return hold_out(replace(clean.data, features=features), clean.split, scaling)


def with_noise_columns(clean: Holdout, count: int, seed: int) -> Holdout:
    """More columns, of random numbers that say nothing about the class."""
    data = clean.data
    noise = np.random.default_rng([seed, 4]).random((count, len(data))).T
    names = (*data.columns, *(f"noise_{i + 1}" for i in range(count)))
    wider = replace(data, features=np.hstack([data.features, noise]), columns=names)
    return hold_out(wider, clean.split, clean.train.scaling)


def with_rare_class(clean: Holdout, rare: int, keep: int, remedy: Remedy, seed: int) -> Holdout:
    """Only `keep` training rows of one class. A remedy evens the classes out again.

    "copy" repeats each class's rows up to the largest class; "thin" cuts each to the smallest.
    """
    train = clean.train
    shuffled = np.random.default_rng([seed, 5]).permutation(len(train))
    classes = [
        shuffled[train.target[shuffled] == label][: keep if label == rare else None]
        for label in np.unique(train.target)
    ]
    if remedy != "none":
        size = (max if remedy == "copy" else min)(map(len, classes))
        classes = [np.resize(rows, size) for rows in classes]
    kept = np.sort(np.concatenate(classes))
    return trained_on(clean, train.rows[kept], train.target[kept])


def trained_on(clean: Holdout, rows: Floats, labels: Ints) -> Holdout:
    """The same test rows against other training rows, with the scaler fitted anew."""
    features, target = np.vstack([clean.test_rows, rows]), np.append(clean.test_target, labels)
    data = replace(clean.data, features=features, target=target)
    return hold_out(data, first_rows_split(len(data), len(clean.test_rows)), clean.train.scaling)
