"""What the server holds for one visitor alone. It is only ever in memory."""

from dataclasses import dataclass

import streamlit as st

from knn_core.arrays import Bools
from knn_core.datasets.dataset import Dataset
from knn_lab.work.cache import Store, store

PRIVATE_MEGABYTES = 400


def keep_results_private() -> None:
    """For the rest of this run, `cached` and `board.later` use the visitor's own store."""
    if "store" not in st.session_state:
        st.session_state["store"] = Store(PRIVATE_MEGABYTES)
    store.set(st.session_state["store"])


def forget_private_results() -> None:
    """Let go of everything that was worked out from the visitor's last table."""
    st.session_state.pop("store", None)
    keep_results_private()


@dataclass(frozen=True, eq=False)
class OwnTable:
    """A table from /your-data, for other lessons to offer as `data=yours`."""

    data: Dataset  # with classes, and with no missing value
    scored: Bools  # the rows that /your-data tests
    description: dict[str, str]  # by language: its name, and any rows that were left out


def offer_table(table: OwnTable | None) -> None:
    st.session_state["own_table"] = table


def own_table() -> OwnTable | None:
    return st.session_state.get("own_table")
