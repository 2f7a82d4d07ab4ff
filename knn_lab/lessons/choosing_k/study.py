"""The data that every experiment here starts from, with its test set sealed away."""

from dataclasses import dataclass

from knn_core.datasets.book import digits_faults, installed_digits
from knn_core.datasets.dating import dating_faults, dating_sources, load_dating
from knn_core.datasets.shapes import Shape
from knn_core.model.dataset import Dataset
from knn_core.scaling import Scaling
from knn_lab.board import Board
from knn_lab.board.i18n import t
from knn_lab.board.nodes import Node, note
from knn_lab.lessons.choosing_k import sealing
from knn_lab.lessons.your_data.handover import offered_table
from knn_lab.ui import controls
from knn_lab.work.cache import cached

SHAPES: tuple[Shape, ...] = ("moons", "circles", "blobs")
NOISES = [step / 20 for step in range(21)]


@dataclass(frozen=True, eq=False)
class Study:
    open: Dataset  # the rows that settings may be chosen on
    sealed: Dataset  # rows that no other page has scored
    seed: int
    scaling: Scaling


study_of = cached(Study)


def choose_study(board: Board) -> tuple[Study, Node]:
    """Also gives a note that names the data."""
    names = data_names(board)
    if board.link.values.get("data") == "yours" and "yours" not in names:
        board.notices.append(t("choosing_k.no_table"))
        board.link.set(data=None)
    if board.link.values.get("data") == "dating":  # a teacher's link: whichever is the default here
        board.link.set(data=dating_sources()[0])
    source = controls.data_source(board, names, faults=dating_faults() + digits_faults())
    seed = controls.seed_field(board)
    name = names[source]
    if source in SHAPES:
        noise = controls.slider(board, "noise", t("choosing_k.noise"), NOISES, 0.6)
        parts = sealing.shapes(SHAPES[SHAPES.index(source)], noise, seed)
    elif source == "yours":
        table, name = offered_table(board)
        parts = sealing.own_table(table, seed)
        if (rows := sum(map(len, parts))) < len(table.data):
            name = t("choosing_k.sample", name=name, rows=rows)
        if table.scored.all():
            name = t("choosing_k.all_scored", name=name)
    elif "digits" in source:
        parts = sealing.digits(source == "book_digits", seed)
    else:
        parts = sealing.dating(load_dating(source), seed)
    one_unit = source in SHAPES or "digits" in source
    study = study_of(*parts, seed, "none" if one_unit else controls.scaling_buttons(board))
    sizes = {"open": len(study.open), "sealed": len(study.sealed)}
    return study, note(t("choosing_k.about", data=name, **sizes))


def data_names(board: Board) -> dict[str, str]:
    digit_sets = ("book_digits", "digits") if installed_digits() else ("digits",)
    sources = [*SHAPES, *dating_sources(), *digit_sets, *(["yours"] * ("offered" in board.carried))]
    return {source: t(f"choosing_k.data_{source}") for source in sources}
