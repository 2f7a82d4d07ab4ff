"""A class arrives at a step all at once and in the same state, so one run can serve them all."""

from collections.abc import Callable, Hashable
from concurrent.futures import Future
from copy import copy
from threading import Lock

import orjson
from cachetools import TTLCache

from knn_core.pieces import pace
from knn_lab.board.board import Board, Region
from knn_lab.board.i18n import language
from knn_lab.board.request import Values
from knn_lab.board.wire import encoded
from knn_lab.work.turns import is_crowded

REGIONS = ("top", "sliders", "controls", "picture", "results")
SLIDERS = ("k_stops", "ks", "k", "w", "p", "follows_k")
OUTPUTS = (*REGIONS, *SLIDERS, "hiding", "has_tabs", "facts")
PATIENCE = 2  # seconds more for slow work: without its result, everyone would run the lesson twice
READERS_OWN = ("visited", "step", "read-")  # progress through the course changes no picture

recent: TTLCache[Hashable, Future[Values | None]] = TTLCache(16, ttl=3)  # too brief to go stale
lock = Lock()


def run_once_for_all(board: Board, name: Hashable, run: Callable[[], None]) -> None:
    """`run` must fill the board from its state alone. Only a crowd is worth the trouble."""
    if board.event or board.carried or not is_crowded():
        return run()
    personal = {key: value for key, value in board.own.items() if key.startswith(READERS_OWN)}
    own, kept = (
        {key: value for key, value in scope.items() if not key.startswith(READERS_OWN)}
        for scope in (board.own, board.kept)
    )
    key = name, language.get(), board.one_k_will_do, orjson.dumps([board.link.values, own, kept])
    mine: Future[Values | None] = Future()
    with lock:
        first = recent.setdefault(key, mine)
    if first is mine:
        try:
            board.needs.deadline += PATIENCE
            run()
            if not (board.needs.waiting or board.notices or board.link.refused):
                mine.set_result(outputs(board, personal))
        finally:
            if not mine.done():  # it is no answer for others, who run for themselves
                with lock:
                    recent.pop(key, None)
                mine.set_result(None)
    elif not first.done():
        pace.get().step_aside()
        first.result()
        pace.get().between_pieces()  # all who waited wake together, and must queue again
    if (found := first.result()) is None:
        return None if first is mine else run()
    for output in OUTPUTS:
        setattr(board, output, copy(found[output]))
    board.link.values, board.own = dict(found["state"][0]), found["state"][1] | personal
    return None


def outputs(board: Board, personal: Values) -> Values:
    found = {output: getattr(board, output) for output in OUTPUTS}
    found |= {region: Region([encoded(found[region])]) for region in REGIONS}
    own = {key: value for key, value in board.own.items() if key not in personal}
    return found | {"state": (board.link.values, own)}
