"""A short reference on KNeighborsClassifier, with the values now in effect."""

from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.link import as_text
from knn_lab.board.nodes import Node, by_k, cells, h, table
from knn_lab.ui.sliders import W_NAMES

METHODS = {
    "fit": "fit(X, y)",
    "predict": "predict(X)",
    "predict_proba": "predict_proba(X)",
    "kneighbors": "kneighbors(X)",
    "kneighbors_graph": "kneighbors_graph(X)",
    "score": "score(X, y)",
    "get_params": "get_params()",
    "set_params": "set_params(...)",
}


def parameter_tab(board: Board) -> None:
    if not board.tab("parameters", t("parameters.tab")):
        return
    methods = [cells(h("code", call), t(f"parameters.{name}")) for name, call in METHODS.items()]
    headings = [t("parameters.method"), t("parameters.meaning")]
    board.more(
        h("h2", t("parameters.heading")),
        parameter_table(board),
        table(t("parameters.method"), headings, methods, "words"),
    )


def parameter_table(board: Board) -> Node:
    rows = [
        cells(h("code", name), h("code", value), t(f"parameters.{name}"))
        for name, value in values_in_effect(board).items()
    ]
    headings = [t("parameters.parameter"), t("parameters.now"), t("parameters.meaning")]
    return table(t("parameters.parameter"), headings, rows, "words")


def values_in_effect(board: Board) -> dict[str, Node]:
    return {
        "n_neighbors": by_k(board.ks),
        "weights": repr(W_NAMES[board.w])
        if board.w in W_NAMES
        else f"lambda d: 1 / d**{board.w:g}",
        "p": as_text(board.p),
        "metric": "'minkowski'",
        "metric_params": "None",
        "algorithm": "'auto'",
        "leaf_size": "30",
        "n_jobs": "None",
    } | board.parameters
