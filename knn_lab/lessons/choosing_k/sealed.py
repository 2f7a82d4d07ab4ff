"""Choose, commit, then open the test set. The visitor's browser counts the openings."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

import numpy as np

from knn_core.arrays import Ints
from knn_core.experiments.trial import split_trial
from knn_core.model.holdout import Holdout, hold_out
from knn_core.scaling import Scaling
from knn_core.scores import wilson_interval
from knn_core.splits import first_rows_split
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.link import as_text
from knn_lab.board.nodes import Node, card, cells, h, note, row, table
from knn_lab.lessons.choosing_k import validating
from knn_lab.lessons.choosing_k.study import Study
from knn_lab.ui.controls import button
from knn_lab.ui.export.script import Settings
from knn_lab.ui.predictions import predict_test_rows
from knn_lab.ui.sliders import p_text
from knn_lab.ui.views.code import code_is_open, show_script
from knn_lab.ui.views.errors import rate_text
from knn_lab.work.cache import cached

LISTED = 10  # openings kept for each test set; all are counted


def sealed_test(board: Board, study: Study, about: Node) -> None:
    n_folds, max_k, w, p = validating.choose_settings(board, study)
    if (errors := board.later(validating.validate, study, n_folds, max_k, w, p)) is None:
        return
    wrong, total = errors.wrong.sum(axis=0), len(study.open)

    # The same rows are the same test set, whichever link leads to them.
    name = sha256(study.sealed.features.astype(float).tobytes()).hexdigest()[:16]
    envelope = board.kept.get(f"sealed-{name}", {"committed": None, "opened": 0, "results": []})
    if board.events("commit"):
        choice = {"k": board.k, "w": as_text(w), "p": as_text(p), "scaling": study.scaling}
        envelope = envelope | {"committed": choice | {"cv": rate_text(wrong[board.k - 1], total)}}
    if board.events("open") and envelope["committed"]:
        envelope = opened(envelope, study)
    if board.events("commit") or board.events("open"):
        board.kept[f"sealed-{name}"], board.is_edit = envelope, False
    if envelope["opened"]:
        board.not_in_link.append(t("choosing_k.your_openings"))

    board.picture(
        validating.validation_curve(board, errors), note(t("choosing_k.curve_is_cv")), about
    )
    board.results(
        validating.validation_error(board, errors), board.part("envelope", envelope_card(envelope))
    )
    if envelope["results"] and board.tab("openings", t("choosing_k.openings")):
        board.more(openings(envelope["results"]))
    if not envelope["results"] or envelope["committed"]:
        validating.validation_code(board, study, n_folds)
    elif code_is_open(board):
        holdout, settings, predicted = sit_test(study, envelope["results"][-1])
        show_script(board, split_trial(holdout), settings, predicted)


def opened(envelope: dict[str, Any], study: Study) -> dict[str, Any]:
    choice = envelope["committed"]
    _, _, predicted = sit_test(study, choice)
    wrong = int((predicted != study.sealed.target).sum())
    results = [*envelope["results"], choice | {"wrong": wrong, "total": len(predicted)}]
    return {"committed": None, "opened": envelope["opened"] + 1, "results": results[-LISTED:]}


def sit_test(study: Study, choice: dict[str, Any]) -> tuple[Holdout, Settings, Ints]:
    holdout = with_sealed_rows(study, choice["scaling"])
    k, w, p = choice["k"], float(choice["w"]), float(choice["p"])
    return holdout, Settings(k, w, p), predict_test_rows(holdout, k, w, p)[:, -1]


@cached
def with_sealed_rows(study: Study, scaling: Scaling) -> Holdout:
    parts = study.sealed, study.open
    features = np.vstack([part.features for part in parts])
    data = replace(study.open, features=features, target=np.hstack([part.target for part in parts]))
    return hold_out(data, first_rows_split(len(data), len(study.sealed)), scaling)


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
