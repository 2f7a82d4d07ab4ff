"""Everything behind one prediction, for every k."""

from dataclasses import dataclass

from knn_core.arrays import Bools, Floats, Ints
from knn_core.checks import check_k
from knn_core.neighbors import Neighbors
from knn_core.search import find_neighbors
from knn_core.vote import TieBreak, choose, leaders, tally
from knn_core.weights import inverse_distance


@dataclass(frozen=True)
class Explanation:
    """One query's neighbours, nearest first. Place k - 1 holds the vote of the first k."""

    rows: Ints
    distances: Floats
    labels: Ints
    weights: Floats
    tallies: Floats  # (k, classes)
    leaders: Bools  # (k, classes); more than one in a row is a tied vote
    winners: Ints  # a tie goes to the first class, as in scikit-learn
    nearest_winners: Ints  # a tie goes to the class with the nearest member
    last_place_tied: Bools  # a row that was left out is as near as the k-th

    def winners_by(self, tie_break: TieBreak) -> Ints:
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
    labels = train_labels[rows]
    weights = inverse_distance(distances, w)
    tallies = tally(labels, weights, n_classes)
    return Explanation(
        rows=rows[0],
        distances=distances[0],
        labels=labels[0],
        weights=weights[0],
        tallies=tallies[0],
        leaders=leaders(tallies)[0],
        winners=choose(tallies, labels, "first")[0],
        nearest_winners=choose(tallies, labels, "nearest")[0],
        last_place_tied=neighbors.tied_with_next()[0, :max_k],
    )
