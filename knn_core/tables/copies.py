"""Are a table's repeated rows copies, or different people who happen to agree?"""

import numpy as np
import pandas as pd

from knn_core.arrays import Bools, Floats
from knn_core.tables.pacing import columns_of

BLOCKS = 4
UNLIKELY = 0.1  # twins that chance would give one row
FLUKES = 2  # repeats that prove nothing, where chance could repeat most other rows
MARGIN = 3  # luck may give this many times the repeats that are expected


def row_hashes(frame: pd.DataFrame) -> pd.Series:
    """Equal rows get equal numbers."""
    hashes = np.zeros(len(frame), dtype=np.uint64)
    for _, column in columns_of(frame):
        own = pd.util.hash_pandas_object(column, index=False).to_numpy()
        hashes = pd.util.hash_array(hashes) + own
    return pd.Series(hashes, frame.index)


def repeated_rows(frame: pd.DataFrame) -> Bools:
    """The rows that equal an earlier one."""
    return row_hashes(frame).duplicated().to_numpy()


def copied_rows(features: pd.DataFrame, target: pd.Series) -> Bools:
    """The rows that equal an earlier one, if most of those are copies. Otherwise none.

    The evidence is the rows that chance would hardly ever repeat. The share of them that are
    repeated all the same is the share of the table that was copied.
    """
    parts = np.array_split(np.arange(features.shape[1]), min(BLOCKS, features.shape[1]))
    blocks = pd.DataFrame(
        {str(number): row_hashes(features.iloc[:, part]) for number, part in enumerate(parts)}
    )
    rows = pd.util.hash_pandas_object(blocks.assign(target=target), index=False)
    again = rows.duplicated().to_numpy()
    times = rows.map(rows.value_counts()).to_numpy()[~again]
    crowds = len(times) ** 2 <= len(rows)  # a few kinds of row, each with many cases
    if not again.any() or crowds or len(parts) == 1:
        return np.zeros_like(again)
    chance = twins_by_chance(blocks[~again], times)
    unlikely = chance < UNLIKELY
    unexplained = (times[unlikely] > 1).sum() - MARGIN * chance[unlikely].sum()
    unexplained -= FLUKES * (1 - unlikely.mean())
    copied = unexplained / max(unlikely.sum(), 1) * len(times)
    return again & (copied > (times > 1).sum() / 2)


def twins_by_chance(distinct: pd.DataFrame, times: Floats) -> Floats:
    """How many twins each row would have if blocks of columns were dealt out again.

    All blocks, or just one, whichever gives more. With one, the others stay whole, so that columns
    that go together raise no false alarm.
    """
    all_dealt, one_dealt = np.full(len(distinct), float(times.sum())), np.zeros(len(distinct))
    for block in distinct:
        outside = pd.util.hash_pandas_object(distinct.assign(**{block: 0}), index=False)
        alike, inside = outside.factorize()[0], distinct[block].factorize()[0]
        near_misses = np.bincount(alike, times)[alike] - times
        sharing = np.bincount(inside)[inside]
        # A value seen once is rarer than it looks where few are seen twice (Good and Turing).
        once = ((sharing == 2).sum() + 1) / max((sharing == 1).sum(), 1)
        all_dealt *= np.where(sharing > 1, sharing, min(once, 1)) / len(distinct)
        one_dealt = np.maximum(one_dealt, near_misses * (sharing - 1) / len(distinct))
    return np.maximum(all_dealt, one_dealt)
