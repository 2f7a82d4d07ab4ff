"""What a page's URL answers: Streamlit's HTML with our first script, or a cleaner link."""

import re
from html import escape
from pathlib import Path
from string import Template
from urllib.parse import parse_qsl, urlencode

import streamlit as st
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from knn_core import InputError
from knn_lab.board.i18n import HTML_LANGUAGES, TEXTS
from knn_lab.class_file import store
from knn_lab.paths import URL_PATHS
from knn_lab.server.clean_link import clean_link
from knn_lab.server.compression import STREAMLIT_FILES
from knn_lab.server.guard import KEY_COOKIE

FOLDER = Path(__file__).parent
HEADERS = {"Cache-Control": "no-cache"}


def both_languages(key: str) -> str:
    """Nothing has asked yet which one the visitor reads."""
    wordings = TEXTS[f"opening.{key}"].items()
    return " ".join(
        f'<span lang="{HTML_LANGUAGES[language]}">{escape(text)}</span>'
        for language, text in wordings
    )


def filled(name: str) -> str:
    template = Template((FOLDER / name).read_text("utf-8"))
    return template.substitute({key: both_languages(key) for key in template.get_identifiers()})


def page_html() -> str:
    script = (FOLDER / "first.js").read_text("utf-8")
    html = (STREAMLIT_FILES / "index.html").read_text("utf-8")
    for pattern, ours in {
        "<title>.*?</title>": f"<title>KNN Lab</title>\n<script>{script}</script>",
        "<noscript>.*?</noscript>": filled("notice.html"),
    }.items():
        before, after = re.split(pattern, html, flags=re.DOTALL)
        html = before + ours + after
    return html


PAGE = page_html()
NO_SUCH_PAGE = filled("no_such_page.html")


def answer(scope: Scope) -> Response | None:
    """None leaves the request to the routes."""
    base = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
    path, query = scope["path"], scope["query_string"].decode(errors="replace")
    link = clean_link(path[len(base) :], query) if path.lower().startswith(base.lower()) else None
    if link is None:
        return None
    page, clean_query = link
    if page not in URL_PATHS:
        return HTMLResponse(NO_SUCH_PAGE, 404, HEADERS)
    settings = dict(parse_qsl(clean_query, keep_blank_values=True))
    if (key := settings.pop("key", None)) is not None:
        clean_query = urlencode(settings)
    if (base + page, clean_query) == (path, query):
        return HTMLResponse(PAGE, headers=HEADERS)
    # Relative, because a proxy may have changed the host, the scheme or the start of the path.
    root = "/".join([".."] * (scope["raw_path"].count(b"/") - 1)) or "."
    redirect = RedirectResponse(f"{root}{base}{page}?{clean_query}".rstrip("?"), 302, HEADERS)
    if key and is_teachers(key):  # so the key reaches neither the address bar nor any script
        redirect.set_cookie(KEY_COOKIE, key, httponly=True, samesite="lax")
    return redirect


def is_teachers(key: str) -> bool:
    try:
        return store.in_use and store.is_teachers(key)
    except InputError:
        return False


def middleware(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        response = answer(scope) if scope.get("method") in ("GET", "HEAD") else None
        await (response or app)(scope, receive, send)

    return serve
