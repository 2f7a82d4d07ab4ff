import numpy as np
import pytest

from knn_core.digits.drawing import from_bitmap
from knn_core.digits.generate.choose import Written, choose_digits, helpfulness, margins
from knn_core.digits.generate.hand import write, write_part
from knn_core.digits.generate.styles import checksum, parse_style, recipes
from knn_core.digits.generated import (
    STORED,
    all_generated,
    generated_digits,
    store,
    stored_features,
)
from knn_core.digits.views import VIEWS, see

RANDOM = np.random.default_rng(0)


def test_the_stored_digits_are_as_new_as_the_styles():
    with np.load(STORED) as file:
        assert file["styles"] == checksum(), "run python -m knn_core.digits.generate"


def test_digits_come_back_as_they_were_stored(tmp_path):
    bitmaps = RANDOM.random((3, 32, 32)) < 0.3
    store(bitmaps, np.array([7, 0, 9]), 1, tmp_path / "a.npz")
    again, labels = generated_digits(tmp_path / "a.npz")
    assert (again == bitmaps).all()
    assert labels.tolist() == [7, 0, 9]


@pytest.mark.parametrize(
    ("text", "share", "pieces"),
    [
        ("0,0 1,2", 1, [[[0, 0], [1, 2]]]),
        ("0.5x 0,0 -1,2 | 3,4 5,6", 0.5, [[[0, 0], [-1, 2]], [[3, 4], [5, 6]]]),
        ("17x", 17, []),
    ],
)
def test_reads_a_style(text, share, pieces):
    style = parse_style(text)
    assert (style.share, [piece.tolist() for piece in style.pieces]) == (share, pieces)


def test_every_digit_has_whole_styles_and_parts():
    assert sorted((digit, len(parts) > 1) for digit, parts in recipes()) == [
        (digit, in_parts) for digit in range(10) for in_parts in (False, True)
    ]


def test_the_joint_stays_put_while_a_loose_end_wanders():
    paths = write(parse_style("0,0 0,50").pieces, 500, RANDOM)
    assert paths[:, 0].std(axis=0).max() < 1
    assert paths[:, -1, 1].std() > 5


def test_styles_are_written_as_often_as_their_shares_say():
    paths = write_part([parse_style("3x 0,0 0,50"), parse_style("0,0 0,-50")], 2000, RANDOM)
    assert (paths[..., 1].mean(axis=1) > 0).mean() == pytest.approx(0.75, abs=0.03)


def test_a_margin_is_the_other_class_distance_over_the_own():
    labels = np.repeat(np.arange(10), 3)
    train = Written(None, labels, 10.0 * labels[:, None])
    digits = Written(None, np.array([0, 0]), np.array([[2.0], [8.0]]))
    assert margins(digits, train).tolist() == [4, 0.25]


def test_a_voter_gains_by_right_votes_and_loses_by_wrong_ones():
    voters = Written(None, np.array([1, 1, 1, 1, 1, 7]), np.arange(6.0)[:, None])
    digits = Written(None, np.array([1, 1]), np.array([[0.0], [5.0]]))
    assert helpfulness(voters, digits).tolist() == [0.05, 1.05, 1.05, 1.05, 1.05, -1]


def test_newly_chosen_digits_are_legible(reader):
    bitmaps, labels = choose_digits(150, rounds=1, seed=1)
    assert len(labels) == 150
    assert np.mean([reader.read(from_bitmap(bitmap)) for bitmap in bitmaps] == labels) > 0.95


def test_the_stored_features_are_what_the_code_gives():
    """If not, run `knn_core.digits.generated.store_features()`."""
    (bitmaps, labels), (stored_bitmaps, stored_labels, stored) = all_generated(), stored_features()
    assert (stored_bitmaps == bitmaps).all()
    assert (stored_labels == labels).all()
    seen = see(bitmaps, bitmaps)
    for view in VIEWS:  # another processor may round a rare value the other way
        assert (stored[view] != seen[view]).mean() < 1e-5
