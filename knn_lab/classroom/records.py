"""The class's answers, tests and hand-ins as one CSV file."""

import json
from collections.abc import Iterator
from urllib.parse import urlencode

import pandas as pd

from knn_core.tables.download import safe_csv
from knn_lab.board.authored import said
from knn_lab.board.i18n import t
from knn_lab.class_file.store import rows
from knn_lab.classroom.hand_ins import figures_text, handed_in
from knn_lab.classroom.seat import Seat, alias
from knn_lab.paths import url_path
from knn_lab.ui.questions.tasks import tasks_of
from knn_lab.ui.views.errors import rate_text

COLUMNS = ("alias_heading", "name", "kind", "about", "answer", "figures", "time")
OF_STUDENTS = "JOIN students ON id = student WHERE class = ? AND NOT removed ORDER BY number"


def records_csv(seat: Seat) -> bytes:
    return safe_csv(pd.DataFrame(records(seat), columns=[t(f"class.{name}") for name in COLUMNS]))


def records(seat: Seat) -> Iterator[tuple[str, ...]]:
    for one in rows(f"SELECT * FROM votes {OF_STUDENTS}", seat.room.id):
        lesson, _, name = one["poll"].partition(":")
        task = tasks_of(lesson).get(name)
        question = said(task.question) if task else one["poll"]
        yield (
            alias(one["number"]),
            one["name"],
            t("class.kind_vote"),
            question,
            one["label"],
            "",
            "",
        )
    for one in rows(f"SELECT * FROM luck {OF_STUDENTS}", seat.room.id):
        error = rate_text(one["wrong"], one["total"])
        yield (
            alias(one["number"]),
            one["name"],
            t("class.scene_luck"),
            "",
            f"k = {one['k']}",
            error,
            "",
        )
    for one in handed_in(seat):
        link = f"/{url_path(one['lesson'])}?{urlencode(json.loads(one['view'])['link'])}"
        figures = figures_text(one["figures"])
        yield (
            alias(one["number"]),
            one["name"],
            t("class.hand_in"),
            link,
            one["sentence"],
            figures,
            one["at"],
        )
