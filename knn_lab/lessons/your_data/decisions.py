"""What we decided for the visitor, said briefly, each with the click that decides otherwise."""

from typing import Any

from knn_core.tables.limits import MAX_CATEGORIES
from knn_core.tables.suggestions import encoded_width
from knn_lab.board import Board
from knn_lab.board.i18n import language, t
from knn_lab.board.nodes import Node, h
from knn_lab.lessons.your_data.reading import column_places, toggled
from knn_lab.lessons.your_data.settings import Study

MOST_COLUMNS = 4
OTHERWISE: dict[
    str, dict[str, str | None]
] = {  # the notes on rows, and the setting that undoes each
    "note_copies": {"repeats": "keep"},
    "note_copies_kept": {"repeats": None},
    "note_repeats_dropped": {"repeats": "keep"},
    "note_no_target": {},
    "note_missing_fill": {"missing": "drop"},
    "note_missing_drop": {"missing": None},
}


def offer(label: str, click: dict[str, Any], test_id: str) -> Node:
    return [" ", h("button.quiet", label, click=click, data_testid=test_id)]


def guessed_target(board: Board, study: Study) -> Node:
    """Shown until the visitor picks a target, ours or another."""
    table = study.table
    if not table.rivals or "target" in board.link.values:
        return None

    def pick(name: str, wording: str) -> Node:
        place = table.frame.columns.get_loc(name)
        label = t(wording, column=table.short_names[name])
        return offer(label, {"set": {"target": str(place)}}, f"predict-{place}")

    question = t("choices.guessed", column=table.short_names[table.target])
    others = [pick(name, "choices.predict") for name in table.rivals]
    keep = pick(table.target, "choices.confirm")
    return h("p.notice.decided", question, keep, others, data_testid="target-doubt")


def changes(board: Board, study: Study) -> Node:
    """The columns and rows that the model does not get as the visitor's file has them."""
    if study.source.file is None:
        return None
    said = [left_out(board, study)]
    for note in study.evaluation.problem.notes:
        if note.code in OTHERWISE:
            name, setting = note.code.removeprefix("note_"), OTHERWISE[note.code]
            undo = bool(setting) and offer(
                t(f"choices.undo_{name}"), {"set": setting}, f"undo-{name}"
            )
            said.append(h("span", t(f"choices.{name}", **note.details), undo))
    return any(said) and h("p.note.decided.changes", said, data_testid="changes")


def left_out(board: Board, study: Study) -> Node:
    table, flipped = study.table, column_places(board, "flip", study.table)
    advice, columns = table.advice(study.evaluation.problem.target_name), table.frame.columns
    names = [name for name in advice if columns.get_loc(name) not in flipped]
    names.sort(key=lambda name: advice[name] == "constant")  # the ones that matter come first
    items: list[Node] = []
    for name in names[:MOST_COLUMNS]:
        why, place = t(f"choices.why_{advice[name]}"), columns.get_loc(name)
        usable = advice[name] != "constant" and encoded_width(table.frame[name]) <= MAX_CATEGORIES
        use = usable and offer(t("choices.use"), toggled("flip", flipped, place), f"bring-{place}")
        comma = t("choices.comma") if items else None
        items.append([comma, t("choices.column", column=table.short_names[name], why=why), use])
    more = len(names) > MOST_COLUMNS and t("choices.more", count=len(names) - MOST_COLUMNS)
    return bool(names) and h("span", t("choices.left_out"), items, more)


def leak(board: Board, study: Study) -> Node:
    """Stands beside the error, which it calls into question."""
    table, problem = study.table, study.evaluation.problem
    if not problem.leaks:
        return None
    flipped = column_places(board, "flip", table)
    first, *rest = map(table.frame.columns.get_loc, problem.leaks)
    click = toggled("flip", flipped.symmetric_difference(rest), first)
    doubt = table.leak_doubt(problem.leaks, problem.target_name).translate(language.get())
    without = offer(t("choices.without"), click, "leave-out-leak")
    return h("p.notice.decided", doubt, without, data_testid="leak")
