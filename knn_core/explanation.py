"""Everything behind one prediction, for every k."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

from knn_core.arrays import Bools, Floats, Ints
from knn_core.checks import check_k
from knn_core.neighbors import Neighbors
from knn_core.search import find_neighbors
from knn_core.vote import TIE_BREAKS, TieBreak, choose, leaders, tally, weighted_mean
from knn_core.weights import inverse_distance


@dataclass(frozen=True)
class Explanation:
    """One query's neighbours, nearest first. Place k - 1 holds the vote of the first k.

    With no classes, `labels` are the neighbours' values and `winners` their weighted means.
    """

    rows: Ints
    distances: Floats
    labels: NDArray[Any]
    weights: Floats
    tallies: Floats  # (k, classes)
    leaders: Bools  # (k, classes); more than one in a row is a tied vote
    winners: NDArray[Any]  # a tie goes to the first class, as in scikit-learn
    nearest_winners: NDArray[Any]  # a tie goes to the class with the nearest member
    last_place_tied: Bools  # a row that was left out is as near as the k-th

    def winners_by(self, tie_break: TieBreak) -> NDArray[Any]:
        return self.winners if tie_break == "first" else self.nearest_winners


def explain(
    train: Floats, train_labels: Ints, n_classes: int, query: Floats, max_k: int, w: float, p: float
) -> Explanation:
    """Search for one query's neighbours and count their votes."""
    check_k(max_k, len(train))
    one_more = min(max_k + 1, len(train))  # to see whether the last place is tied
    neighbors = find_neighbors(train, query[None], one_more, p)
    return explain_neighbors(neighbors, train_labels, n_classes, max_k, w)


def explain_neighbors(
    neighbors: Neighbors, train_labels: Ints, n_classes: int, max_k: int, w: float
) -> Explanation:
    """The same from a finished search for one query, with max_k + 1 neighbours if there are."""
    distances, rows = neighbors.first(max_k)
    labels: NDArray[Any] = train_labels[rows]
    weights = inverse_distance(distances, w)
    tallies = tally(labels, weights, n_classes)
    winners: list[NDArray[Any]]
    if n_classes:
        leading = leaders(tallies)
        winners = [choose(tallies, labels, rule) for rule in TIE_BREAKS]
    else:
        leading, winners = tallies > 0, [weighted_mean(labels, weights)] * 2
    return Explanation(
        rows=rows[0],
        distances=distances[0],
        labels=labels[0],
        weights=weights[0],
        tallies=tallies[0],
        leaders=leading[0],
        winners=winners[0][0],
        nearest_winners=winners[1][0],
        last_place_tied=neighbors.tied_with_next()[0, :max_k],
    )
