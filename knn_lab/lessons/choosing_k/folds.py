"""Cross-validation as a picture: each fold has one turn as the test rows."""

from knn_core.validation import FoldErrors
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, by_k, h
from knn_lab.ui.sliders import at_stops
from knn_lab.ui.views.errors import rate_text

MOST_ROUNDS = 10


def fold_picture(board: Board, errors: FoldErrors) -> Node:
    sizes = errors.sizes.tolist()[:MOST_ROUNDS]
    rounds = [
        h(
            "div.round",
            [
                h("span.held", t("choosing_k.fold_tested"))
                if fold == held
                else h("span", t("choosing_k.fold_trained"))
                for fold in range(len(sizes))
            ],
            h("strong", by_k(f"{wrong}/{size}" for wrong in at_stops(board, errors.wrong[held]))),
        )
        for held, size in enumerate(sizes)
    ]
    total = int(errors.sizes.sum())
    sums = by_k(rate_text(wrong, total) for wrong in at_stops(board, errors.wrong.sum(axis=0)))
    return h("div.folds", rounds, h("p", t("choosing_k.folds_together"), " ", h("strong", sums)))
