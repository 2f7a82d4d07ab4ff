"""The three sliders that every lesson has: k, weights and p."""

import math

import numpy as np

from knn_core.weights import EXPONENTS
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.link import as_text, nearest
from knn_lab.board.nodes import Node, h
from knn_lab.ui.controls import slider_node, slider_stop

USUAL_MAX_K = 50
W_STOPS = [tenths / 10 for tenths in range(41)]
P_STOPS = [tenths / 10 for tenths in range(10, 31)] + [3.5, 4, 4.5, 5, 6, 7, 8, 9, 10, math.inf]
W_NAMES = {float(w): name for name, w in EXPONENTS.items()}
P_NAMES = {1.0: "manhattan", 2.0: "euclidean", math.inf: "chebyshev"}


def knn_sliders(
    board: Board,
    rows: int,
    k: int = 5,
    max_k: int = USUAL_MAX_K,
    votes: bool = True,
    one_k_first: bool = False,
) -> tuple[int, float, float]:
    """Gives (largest k, w, p). A lesson shows every k in `board.ks`; `board.k` is the current one.

    `rows` is the number of training rows, and `k` the default. With `one_k_first`, `board.ks`
    holds the current k alone while a control moves, and the lesson runs again at rest.
    """
    stops = board.k_stops = k_stops(min(rows, max_k))
    asked = board.link.whole("k", min(k, rows), 1, 10**9, usable=stops[-1])
    board.k = nearest(stops, asked)
    board.ks = [board.k] if board.one_k_will_do and one_k_first else stops
    if asked > stops[-1]:
        board.notices.append(t("common.k_lowered", asked=asked, k=board.k))
    if asked != board.k:
        board.link.set(k=board.k)
    board.w = float(slider_stop(board, "w", W_STOPS, 0))
    board.p = float(slider_stop(board, "p", P_STOPS, 2))

    w_marks = [(W_STOPS.index(w), t(f"common.{name}")) for w, name in W_NAMES.items()]
    p_marks = [(P_STOPS.index(p), t(f"common.{name}")) for p, name in P_NAMES.items()]
    w_props = {"testid": "slider-weights", "step": 0.1, "marks": w_marks}
    board.sliders(
        slider_node("k", t("common.k"), stops, board.k, start=1),
        votes and slider_node("w", t("common.w"), W_STOPS, board.w, **w_props),
        slider_node("p", t("common.p"), P_STOPS, board.p, marks=p_marks, texts=P_TEXTS),
        board.under_sliders,
        in_plain_words("kwp" if votes else "kp"),
    )
    return stops[-1], board.w, board.p


def in_plain_words(sliders: str) -> Node:
    """Opens in place, so that a slider can be tried while its meaning is in view."""
    meanings = [h("p", h("strong", t(f"common.{s}")), t(f"common.plain_{s}")) for s in sliders]
    reference = {"set": {"tab": "parameters"}, "scrollTo": ".more"}
    further = h("button.quiet", t("common.to_reference"), click=reference)
    summary = h("summary", t("common.what_parameters"))
    return h("details.reference", summary, h("div", meanings, further), key="reference")


def at_stops(board: Board, every_k: np.ndarray) -> np.ndarray:
    """From values for k = 1, 2, ..., those for `board.ks`."""
    return every_k[np.array(board.ks) - 1]


def k_stops(max_k: int) -> list[int]:
    """Every k up to 50, then steps of about 12%."""
    ks = list(range(1, min(max_k, USUAL_MAX_K) + 1))
    if max_k > USUAL_MAX_K:
        steps = math.ceil(math.log(max_k / USUAL_MAX_K, 1.12))
        ks += np.geomspace(USUAL_MAX_K, max_k, steps + 1)[1:].round().astype(int).tolist()
    return ks


def p_text(p: float) -> str:
    return "∞" if math.isinf(p) else as_text(p)


P_TEXTS = [p_text(p) for p in P_STOPS]
