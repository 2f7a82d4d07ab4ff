"""Streamlit's part: the menu, and the place where the board stands."""

import streamlit as st

from knn_lab import widgets
from knn_lab.board.i18n import LANGUAGES, language, t
from knn_lab.class_file import store
from knn_lab.paths import ICON, LESSONS, PAGES, url_path
from knn_lab.server import start_up


def first_language() -> str:
    asked = st.query_params.get("lang") or (st.context.locale or "")[:2].lower()
    return asked if asked in LANGUAGES else "en"


start_up.prepare()
language.set(st.session_state.setdefault("language", first_language()))
pages = {
    name: st.Page(
        PAGES / f"{name}.py",
        title=t(f"{name}.menu"),
        url_path=url_path(name) or name,
        default=not url_path(name),
        visibility="visible" if name != "class" or store.in_use else "hidden",
    )
    for name in LESSONS
}
page = st.navigation(list(pages.values()), position="top")
st.set_page_config(page_title=f"{page.title} · KNN Lab", page_icon=ICON, layout="wide")

# The count makes each run reach the board, which puts back the URL that the menu has cleared.
st.session_state["runs"] = st.session_state.get("runs", 0) + 1
shown = next(name for name in pages if pages[name] is page)
board = st.components.v2.component("knn_lab_board", js=widgets.LOADER, isolate_styles=False)(
    key="board",
    data={"lesson": shown, "language": language.get(), "run": st.session_state["runs"]},
    on_language_change=lambda: None,
    on_go_change=lambda: None,
)
if board.go in pages:
    st.switch_page(pages[board.go])
if board.language in LANGUAGES and board.language != language.get():
    st.session_state["language"] = board.language
    st.rerun()
page.run()
