"""An experiment as plain data, for a script to repeat."""

from dataclasses import dataclass, replace

import numpy as np

from knn_core.model.dataset import Dataset
from knn_core.model.holdout import Holdout, Mistake
from knn_core.scaling import Scaling

NEVER_TESTED = -1


@dataclass(frozen=True)
class Trial:
    """Which rows are tested against which: one split, or the folds of a cross-validation.

    Of equally near rows, the earlier in `data` comes first.
    """

    data: Dataset
    folds: tuple[int, ...]  # the fold in which each row is tested
    scaling: Scaling = "none"
    mistake: Mistake = "none"
    labelled: bool = True  # False where the tested rows are new, and their target means nothing
    text_columns: tuple[int, ...] = ()  # their numbers stand for categories

    @property
    def needs_preparing(self) -> bool:
        return bool(self.text_columns) or bool(np.isnan(self.data.features).any())


def new_row_trial(data: Dataset, row: tuple[float, ...]) -> Trial:
    """Train on the whole table, and ask about one new row."""
    longer = replace(
        data, features=np.vstack([data.features, row]), target=np.append(data.target, 0)
    )
    return Trial(longer, (NEVER_TESTED,) * len(data) + (0,), labelled=False)


def split_trial(holdout: Holdout) -> Trial:
    folds = np.full(len(holdout.data), NEVER_TESTED)
    folds[holdout.split.test] = 0
    return Trial(holdout.data, tuple(folds.tolist()), holdout.train.scaling, holdout.mistake)
