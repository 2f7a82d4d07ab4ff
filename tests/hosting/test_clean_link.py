import re
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knn_lab.board.link import Link
from knn_lab.paths import ROOT, URL_PATHS
from knn_lab.server import opening


def answer(link):
    path, _, query = link.partition("?")
    scope = {"path": unquote(path), "raw_path": path.encode(), "query_string": query.encode()}
    return opening.answer(scope)


def destination(link):
    """Where a browser ends up, after one redirect at most."""
    if (reply := answer(link)).status_code == 302:
        link = urljoin(f"http://h{link}", reply.headers["Location"]).removeprefix("http://h")
    assert answer(link).status_code == 200
    return link


@pytest.mark.parametrize(
    ("sent", "meant"),
    [
        ("/movies?k=3", "/?k=3"),
        ("/index.html", "/"),
        ("/Choosing_K/", "/choosing-k"),
        ("/dating).", "/dating"),
        ("/dating/。请打开", "/dating"),
        ("/，", "/"),
        ("/DATING?K=3&TAB=CODE", "/dating?k=3&tab=code"),
        ("/dating?k=3.", "/dating?k=3"),
        ("/dating?k=3/", "/dating?k=3"),
        ("/dating?k=3%EF%BC%8C%E8%AF%B7", "/dating?k=3"),
        ("/dating?k=3&amp;p=1&amp;amp;w=2&amp%3Bseed=1", "/dating?k=3&p=1&w=2&seed=1"),
        ("/dating%3Fk=3&p=1", "/dating?k=3&p=1"),
        ("/dating%3Fk%3D3%26p%3D1?from=timeline", "/dating?k=3&p=1"),
        ("/dating？k=3", "/dating?k=3"),
        ("/dating?k%3D3%26p%3D1", "/dating?k=3&p=1"),
        ("/dating?k=3。?from=singlemessage&isappinstalled=0&utm_source=x", "/dating?k=3"),
        ("/?lang=zh-CN", "/?lang=zh"),
        ("/?lang=zh_CN", "/?lang=zh"),
        ("/?LANG=ZH-Hans", "/?lang=zh"),
        ("/?lang=en-US!", "/?lang=en"),
    ],
)
def test_a_mangled_link_leads_to_the_one_meant(sent, meant):
    assert destination(sent) == meant


def test_good_links_are_left_alone():
    guide = (ROOT / "docs/teaching.md").read_text("utf-8")
    links = re.findall(r"\(http://localhost:8501(/[^)]*)\)", guide)
    assert len(links) > 20
    odd = ["/limits?rare=smallDoses", "/?x=1e%2B20&y=-.5&task=", "/your-data?use=0.2.3&sheet=1"]
    for link in [*URL_PATHS, *links, *odd, "/?x=1.&y=2"]:
        assert destination(link) == link


@given(st.lists(st.sampled_from([*"&?=.。%+k1A ", "amp;", "%25", "%26", "%3D", "lang=zh-"])))
def test_any_query_settles_after_one_redirect(pieces):
    assert urlsplit(destination("/dating?" + "".join(pieces))).path == "/dating"


@pytest.mark.parametrize(
    "path", ["/favicon.png", "/_stcore/health", "/dating/_stcore/health", "/static/js/a.js"]
)
def test_other_routes_are_left_alone(path):
    assert answer(path) is None


def test_an_unknown_page_is_not_taken_for_another():
    assert answer("/datting").status_code == 404


def test_a_choice_forgives_case_unless_that_is_ambiguous():
    link = Link({"rare": "SMALLDOSES", "exact": "aB", "unclear": "AB"})
    assert link.choice("rare", ["didntLike", "smallDoses"]) == link.values["rare"] == "smallDoses"
    assert link.choice("exact", ["ab", "aB"]) == "aB"
    assert link.choice("unclear", ["", "ab", "aB"]) == ""
    assert link.refused == {"unclear": "AB"}
