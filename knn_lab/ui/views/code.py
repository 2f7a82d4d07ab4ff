"""The "Show the code" tab: the algorithm in plain lines, and a script or notebook to take home."""

import inspect
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pygments.lexers import PythonLexer
from pygments.token import Token

from knn_core import InputError
from knn_core.experiments.trial import Trial
from knn_core.vote import TieBreak
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, h, note, row
from knn_lab.board.view import progress
from knn_lab.ui.controls import button
from knn_lab.ui.export.archive import zipped
from knn_lab.ui.export.charts import chart_of
from knn_lab.ui.export.handout import Files, Handout, Piece
from knn_lab.ui.export.notebook import notebook
from knn_lab.ui.export.referee import scikit_learn_predictions
from knn_lab.ui.export.script import Settings, pieces
from knn_lab.ui.export.textbook import textbook_source
from knn_lab.work.cache import cached

Steps = tuple[Callable[..., Any], ...]

CLASSIFY_EXAMPLE = """

films = np.array([[1, 101], [5, 89], [108, 5], [115, 8]])
genres = np.array(["romance", "romance", "action", "action"])
print(classify(films, genres, np.array([101, 20]), k=3))
"""
REGRESS_EXAMPLE = """

x, y = np.array([[1], [2], [4], [7]]), np.array([2.0, 3.0, 4.0, 9.0])
print(regress(x, y, np.array([3]), k=3))
"""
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
    trial: Trial,
    predicted: NDArray[Any],
    ending: str = "",
    tie: TieBreak = "first",
    steps: Steps = (),
) -> None:
    """Fill the open tab. `predicted` is (tested rows in the table's order, every k).

    `ending` is added to the script, to print a number that only this lesson shows, and `steps`
    are the lesson's own functions, to list after the textbook's.
    """
    board.follows_k = True
    settings = Settings(board.k, board.w, board.p, tie)
    show_script(board, trial, settings, predicted[:, board.k - 1], ending, steps=steps)


def show_script(
    board: Board,
    trial: Trial,
    settings: Settings,
    ours: NDArray[Any],
    ending: str = "",
    more_files: Files = (),
    steps: Steps = (),
    chart: Piece | None = None,
) -> None:
    code = (*pieces(trial, settings, ending), chart or chart_of(trial))
    handout = Handout(t("code.script_about"), code, trial, more_files)
    board.hurry()
    theirs = board.later(scikit_learn_predictions, trial, settings, aside=True)
    remark = progress() if theirs is None else agreement(ours, theirs)
    listings(board, steps, handout, remark, bool(trial.data.classes))


def download(board: Board, event: str, suffix: str, build: Callable[..., bytes], *of: Any) -> Node:
    """The click is left unread, and so comes again, until its file is ready."""
    if not board.event or board.event["name"] != event:
        return None
    try:
        data = board.later(build, *of, aside=True)
    except InputError as error:
        board.events(event)
        board.notices.append(error.translate(language.get()))
        return None
    if data is None:
        return progress()
    board.events(event)
    board.save(f"knn-lab-{board.lesson}.{suffix}", data)
    return None


def listings(
    board: Board, steps: Steps, handout: Handout, remark: Node, classes: bool = True
) -> None:
    title = t(f"{board.lesson}.title")
    building = [
        download(board, "download-script", "zip", zipped, handout),
        download(board, "download-notebook", "ipynb", notebook, handout, title, language.get()),
    ]
    example = CLASSIFY_EXAMPLE if classes else REGRESS_EXAMPLE
    library = h(
        "div.stack",
        h("h2", t("code.library")),
        h("div", listing(textbook_source(classes) + example), data_testid="textbook"),
        note(t("code.fast")),
        bool(steps) and [h("h2", t("code.own_steps")), *map(step, steps)],
    )
    script = h(
        "div.stack",
        h("h2", t("code.script")),
        row(button(t("code.download"), "download-script"), note(t("code.how_to_run"))),
        row(button(t("code.notebook"), "download-notebook"), note(t("code.how_to_open"))),
        building,
        remark,
        listing(handout.script),
    )
    board.more(h("div.cards", library, script))


def agreement(ours: NDArray[Any], theirs: NDArray[Any]) -> Node:
    compared = ~np.isnan(theirs)
    differ = int((compared & ~np.isclose(theirs, ours, rtol=1e-9, atol=0)).sum())
    text = t("code.differ" if differ else "code.agree", differ=differ, total=compared.sum())
    rest = "" if compared.all() else t("code.partly", total=len(ours))
    return h("p", text, rest, data_testid="script-agreement")


def step(function: Callable[..., Any]) -> Node:
    file = function.__module__.replace(".", "/")
    return listing(f"# {file}.py\n{inspect.getsource(function)}")


@cached
def listing(source: str) -> Node:
    words = []
    for token, text in PythonLexer().get_tokens(source):
        style = next((style for kind, style in STYLES.items() if token in kind), None)
        words.append(h(f"span.{style}", text) if style else text)
    return h("pre", h("code", words))
