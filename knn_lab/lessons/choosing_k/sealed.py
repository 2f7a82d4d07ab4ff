"""Choose, commit, then open the test set. The visitor's browser counts the openings."""

from typing import Any

import numpy as np

from knn_core.experiments.holdout import Holdout, hold_out
from knn_core.folds import largest_k
from knn_core.scaling import Scaling
from knn_core.scores import count_wrong, wilson_interval
from knn_lab.board import Board
from knn_lab.cache import cached
from knn_lab.controls import button
from knn_lab.i18n import t
from knn_lab.lessons.choosing_k import validating
from knn_lab.lessons.choosing_k.study import SHAPES, Study
from knn_lab.link import as_text
from knn_lab.nodes import Node, card, cells, h, note, row, table
from knn_lab.predictions import predict_test_rows
from knn_lab.sliders import knn_sliders, p_text
from knn_lab.views.errors import error_curve, rate_text

LISTED = 10  # openings kept for each test set; all are counted
REMEMBERED = 30  # test sets


def sealed_test(board: Board, study: Study, about: Node) -> None:
    n_folds = validating.choose_folds(board, study)
    max_k, w, p = knn_sliders(board, largest_k(len(study.open), n_folds))
    errors = validating.validate(study, n_folds, max_k, w, p)
    wrong, total = errors.wrong.sum(axis=0), len(study.open)

    noise = board.link.values.get("noise") if study.data.name in SHAPES else None
    name = f"{study.data.name} {study.data.features.shape} {study.seed} {noise}"
    envelopes = board.own.get("envelopes", {})
    envelope = envelopes.get(name, {"committed": None, "opened": 0, "results": []})
    if board.events("commit"):
        choice = {"k": board.k, "w": as_text(w), "p": as_text(p), "scaling": study.scaling}
        envelope = envelope | {"committed": choice | {"cv": rate_text(wrong[board.k - 1], total)}}
    if board.events("open") and envelope["committed"]:
        envelope = opened(envelope, study)
    if board.events("commit") or board.events("open"):
        board.own["envelopes"] = dict([*(envelopes | {name: envelope}).items()][-REMEMBERED:])

    board.picture(error_curve(board, wrong, total), note(t("choosing_k.curve_is_cv")), about)
    board.results(validating.validation_error(board, errors), envelope_card(envelope))
    if envelope["results"] and board.tab("openings", t("choosing_k.openings")):
        board.more(openings(envelope["results"]))
    validating.validation_code(board, study, n_folds)


def opened(envelope: dict[str, Any], study: Study) -> dict[str, Any]:
    choice = envelope["committed"]
    holdout = with_sealed_rows(study, choice["scaling"])
    k = min(choice["k"], len(holdout.train))
    predicted = predict_test_rows(holdout, k, float(choice["w"]), float(choice["p"]))
    wrong = int(count_wrong(predicted, holdout.test_target)[-1])
    results = [*envelope["results"], choice | {"wrong": wrong, "total": len(predicted)}]
    return {"committed": None, "opened": envelope["opened"] + 1, "results": results[-LISTED:]}


@cached
def with_sealed_rows(study: Study, scaling: Scaling) -> Holdout:
    return hold_out(study.data, study.sealed, scaling)


def envelope_card(envelope: dict[str, Any]) -> Node:
    choice, times = envelope["committed"], envelope["opened"]
    if choice:
        content = [h("p", t("choosing_k.committed", settings=settings_text(choice)))]
    elif times:
        content = result(envelope["results"][-1])
    else:
        content = [h("p", t("choosing_k.how_to_seal"))]
    count = t("choosing_k.opened_again" if times > 1 else "choosing_k.opened", times=times)
    return card(
        h("h2", t("choosing_k.sealed")),
        h("div.stack", content, role="status"),
        row(
            button(t("choosing_k.commit"), "commit"),
            button(t("choosing_k.open"), "open", not choice),
        ),
        h("p.notice" if times > 1 else "p.note", count, data_testid="times-opened"),
    )


def result(opening: dict[str, Any]) -> list[Node]:
    low, high = wilson_interval(np.array(opening["wrong"]), opening["total"])
    return [
        h("p.figure", rate_text(opening["wrong"], opening["total"]), data_testid="sealed-error"),
        note(settings_text(opening)),
        note(t("errors.interval", low=low, high=high)),
    ]


def openings(results: list[dict[str, Any]]) -> Node:
    rows = [
        cells(settings_text(each), each["cv"], rate_text(each["wrong"], each["total"]))
        for each in results
    ]
    headings = [t("choosing_k.settings"), t("choosing_k.validation"), t("errors.test")]
    return table(t("choosing_k.openings"), headings, rows, "words")


def settings_text(choice: dict[str, Any]) -> str:
    scaling = f"{t('common.scaling')}: {t('common.scaling_' + choice['scaling'])}"
    return f"k = {choice['k']}, w = {choice['w']}, p = {p_text(float(choice['p']))}; {scaling}"
