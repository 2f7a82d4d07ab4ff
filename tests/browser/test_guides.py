"""Every link in the teacher's guides opens without complaint."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.server import ROOT


def links(guide):
    text = (ROOT / "docs" / guide).read_text(encoding="utf-8")
    return re.findall(r"\]\(http://localhost:8501(\S+?)\)", text)


def test_both_guides_have_the_same_links():
    chinese = [re.sub(r"[?&]lang=zh$", "", link) for link in links("teaching.zh.md")]
    assert len(chinese) > 30
    assert chinese == links("teaching.md")


@pytest.mark.parametrize(
    ("guide", "installed"), [("teaching.md", "server"), ("teaching.zh.md", "book_server")]
)
def test_each_link_opens_and_each_question_is_answered(visit, request, guide, installed):
    lab = visit("/", on=request.getfixturevalue(installed))
    for link in links(guide):
        lab.open(link)
        if "task=" in link:
            lab["guess"].first.click()
            expect(lab.settle()["task"], link).to_contain_text(re.compile("[✓✗]"))
            lab.click("close-task")
        expect(lab.page.get_by_role("alert"), link).to_have_count(0)
        expect(lab.page.locator(".picture > *").first, link).to_be_visible()


def test_the_model_answer_to_the_first_homework(visit):
    [link] = [link for link in links("teaching.md") if "x=40&y=40" in link]
    settings = ("&k=1", "&k=3", "&k=3&w=1")
    assert len({visit(link + setting).text("prediction") for setting in settings}) > 1
