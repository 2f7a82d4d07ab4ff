"""What surrounds every lesson: the menu, the heading and the choice of language."""

from html import escape

import streamlit as st

from knn_lab.board.i18n import LANGUAGES, language, t
from knn_lab.paths import ICON, LESSONS, PAGES
from knn_lab.server import classroom, start_up


def current_language() -> str:
    """The visitor's choice, else the link's, else the browser's."""
    chosen = st.session_state.get("chosen_language") or st.query_params.get("lang")
    st.session_state["chosen_language"] = chosen if chosen in LANGUAGES else None
    from_browser = "zh" if (st.context.locale or "").lower().startswith("zh") else "en"
    return st.session_state["chosen_language"] or from_browser


def switch_language() -> None:
    st.session_state["chosen_language"] = st.session_state["language_switch"]


def heading(lesson: str) -> None:
    title, lead = escape(t(f"{lesson}.title")), escape(t(f"{lesson}.lead"))
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.html(f'<div class="lesson-heading"><h1>{title}</h1><p>{lead}</p></div>')
        if classroom.is_open():
            classroom.join_button()
        st.session_state["language_switch"] = language.get()
        st.segmented_control(
            "Language 语言",
            LANGUAGES,
            format_func=LANGUAGES.__getitem__,
            required=True,
            key="language_switch",
            on_change=switch_language,
            label_visibility="collapsed",
        )


start_up.prepare()
language.set(current_language())
st.session_state["shown_language"] = language.get()
pages = {
    lesson: st.Page(
        PAGES / f"{lesson}.py",
        title=t(f"{lesson}.menu"),
        url_path=lesson.replace("_", "-"),
        default=lesson == LESSONS[0],
    )
    for lesson in LESSONS
}
page = st.navigation(list(pages.values()), position="top")
st.set_page_config(page_title=f"{page.title} · KNN Lab", page_icon=ICON, layout="wide")
heading(next(lesson for lesson in pages if pages[lesson] is page))
page.run()
