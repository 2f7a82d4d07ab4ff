"""The teacher's guides: every link opens without complaint, and the figures are the app's."""

import re
from urllib.parse import urlsplit

import pytest

from tests.browser.server import ROOT
from tests.lessons.browserless import Tab
from tests.lessons.reading import everything, text

GUIDES = {"en": "teaching.md", "zh": "teaching.zh.md"}


def guide(lang):
    return (ROOT / "docs" / GUIDES[lang]).read_text(encoding="utf-8")


def links(lang="en"):
    return re.findall(r"\]\(http://localhost:8501(\S+?)\)", guide(lang))


def link_with(words):
    [link] = [link for link in links() if words in link]
    return link


def opened(link):
    address = urlsplit(link)
    return Tab().open(address.path[1:].replace("-", "_") or "movies", address.query)


def test_both_guides_have_the_same_links():
    chinese = [re.sub(r"[?&]lang=zh$", "", link) for link in links("zh")]
    assert len(chinese) > 20
    assert chinese == links()


@pytest.mark.parametrize("link", [link for link in links() if "data=book" not in link])
def test_each_link_opens(link):
    board = opened(link)
    assert (board.notices, board.link.refused) == ([], {})
    assert board.hiding or board.picture or board.top


def test_the_books_figures(visit, book_server):
    lab = visit(link_with("dating?data=book"), on=book_server)
    assert lab.text("error-rate").startswith("5/100")
    assert lab.open(link_with("digits?data=book")).text("error-rate").startswith("12/946")


def test_the_answers_about_films():
    def predictions(link, *settings):
        return [text(opened(f"{link}&{each}"), "prediction") for each in settings]

    by_hand, made = link_with("x=55&y=50"), link_with("x=40&y=40")
    assert predictions(by_hand, "k=1", "k=3") == ["Romance", "Action"]
    assert predictions(made, "k=1", "k=3", "k=3&w=1") == ["Action", "Romance", "Action"]
    for distance in "74.28", "63.41", "69.53", "73.24":
        assert distance in text(opened(by_hand), "steps")
        assert all(distance in guide(lang) for lang in GUIDES)


@pytest.mark.parametrize("k", [1, 21, 144])
def test_the_answer_about_k(k):
    board = opened(f"{link_with('best-k')}&k={k}")
    shown = " ".join(node for node in everything(board) if isinstance(node, str))
    rates = re.findall(r"\d+/\d+ = ([\d.]+%)", shown)
    assert len(rates) == 2
    assert all(rate in guide(lang) for rate in rates for lang in GUIDES)
