"""The "Show the code" tab: the lines of knn_core that just ran, and a script to take home."""

import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygments.lexers import PythonLexer
from pygments.token import Token

from knn_core.distance import minkowski
from knn_core.experiments.trial import Trial
from knn_core.neighbors import take_nearest
from knn_core.vote import TieBreak, choose, tally, weighted_mean
from knn_core.weights import inverse_distance
from knn_lab.background import result_within
from knn_lab.board.board import PATIENCE, Board, progress
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, h, note, row
from knn_lab.ui.controls import button
from knn_lab.ui.export.archive import data_csv, zipped
from knn_lab.ui.export.referee import scikit_learn_predictions
from knn_lab.ui.export.script import Settings, script

Steps = tuple[Callable[..., Any], ...]

CLASSIFY: Steps = (minkowski, take_nearest, inverse_distance, tally, choose)
REGRESS: Steps = (minkowski, take_nearest, inverse_distance, weighted_mean)
STYLES = {
    Token.Keyword: "keyword",
    Token.Comment: "comment",
    Token.String.Doc: "comment",
    Token.String: "string",
    Token.Name.Function: "function",
    Token.Number: "number",
}


def code_is_open(board: Board) -> bool:
    return board.tab("code", t("code.tab"), may_start_open=False)


def show_code(
    board: Board,
    steps: Steps,
    trial: Trial,
    predicted: NDArray[Any],
    ending: str = "",
    tie: TieBreak = "first",
) -> None:
    """Fill the open tab. `predicted` is (tested rows in the table's order, every k).

    `ending` is added to the script, to print a number that only this lesson shows.
    """
    board.follows_k = True
    settings = Settings(board.k, board.w, board.p, tie)
    show_script(board, steps, trial, settings, predicted[:, board.k - 1], ending)


def show_script(
    board: Board,
    steps: Steps,
    trial: Trial,
    settings: Settings,
    ours: NDArray[Any],
    ending: str = "",
    more_files: Callable[[], dict[str, str]] = dict,
) -> None:
    source = script(trial, settings) + ending
    if board.events("download-script"):
        files = {"knn.py": source, "data.csv": data_csv(trial), **more_files()}
        board.save(f"knn-lab-{board.lesson}.zip", zipped(files))
    theirs = result_within(PATIENCE, scikit_learn_predictions, trial, settings)
    board.pending_aside |= theirs is None
    listings(board, steps, source, progress() if theirs is None else agreement(ours, theirs))


def listings(board: Board, steps: Steps, source: str, remark: Node) -> None:
    library = h("div.stack", h("h2", t("code.library")), note(t("code.fast")), [*map(step, steps)])
    script = h(
        "div.stack",
        h("h2", t("code.script")),
        row(button(t("code.download"), "download-script"), note(t("code.how_to_run"))),
        remark,
        listing(source),
    )
    board.more(h("div.cards", library, script))


def agreement(ours: NDArray[Any], theirs: NDArray[Any]) -> Node:
    compared = ~np.isnan(theirs)
    differ = int((compared & ~np.isclose(theirs, ours, rtol=1e-9, atol=0)).sum())
    text = t("code.differ" if differ else "code.agree", differ=differ, total=compared.sum())
    rest = "" if compared.all() else t("code.partly", total=len(ours))
    return h("p", text, rest, data_testid="script-agreement")


@lru_cache(maxsize=64)
def step(function: Callable[..., Any]) -> Node:
    file = function.__module__.replace(".", "/")
    return listing(f"# {file}.py\n{inspect.getsource(function)}")


def listing(source: str) -> Node:
    words = []
    for token, text in PythonLexer().get_tokens(source):
        style = next((style for kind, style in STYLES.items() if token in kind), None)
        words.append(h(f"span.{style}", text) if style else text)
    return h("pre", h("code", words))
