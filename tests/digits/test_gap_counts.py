import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_core.digits.gap_counts import GapCounter, band_of
from knn_core.distance import minkowski
from knn_core.neighbors import plain_search


@given(
    seed=st.integers(0, 1000),
    columns=st.sampled_from([1, 5, 40, 254]),
    k=st.integers(1, 20),
    p=st.floats(1, 100) | st.sampled_from([1, 1.7, 2, 3, 4, 10, np.inf]) | st.floats(1, 5),
)
def test_finds_the_textbook_neighbours_at_any_p(seed, columns, k, p):
    rows = np.random.default_rng(seed).integers(0, 11, (205, columns), dtype=np.uint8)
    counter = GapCounter(rows[5:], largest=10)
    found = counter.nearest(rows[:5], k, p)
    if p != np.inf:
        assert np.array_equal(counter.contenders(rows[:5], k, band_of(p)).nearest(p), found)
    train, queries = rows[5:].astype(float), rows[:5].astype(float)
    plain = plain_search(train, queries, k, p)
    assert found.distances == pytest.approx(plain.distances, rel=1e-12)
    assert minkowski(train[found.rows], queries[:, None], p) == pytest.approx(plain.distances)
    if p in (1, 2, 3, np.inf):  # no rounding, so equal distances are equal
        assert (found.rows == plain.rows).all()
