"""What both kinds of experiment say about a search."""

from knn_core.experiments.trees import Method
from knn_lab.board.i18n import t

LEAF_SIZES = (1, 3, 10, 30, 100, 300)
ROUNDING = 1e-7  # brute force's dot products lose up to half of a float's digits


def method_name(method: Method) -> str:
    return t(f"search.method_{method}")


def agreement(disagreement: float) -> str:
    return t("search.same") if disagreement < ROUNDING else t("search.differ", gap=disagreement)
