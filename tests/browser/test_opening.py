"""Whatever goes wrong as the page opens, it works on or says what to do, in both languages."""

import pytest
from playwright.sync_api import expect

from knn_lab.board.i18n import TEXTS
from tests.browser.driving import PHONE, Lab
from tests.browser.server import running_app

NO_V_FLAG = """window.RegExp = new Proxy(RegExp, { construct(Real, [source, flags]) {
  if (flags?.includes("v")) throw new SyntaxError("Invalid flags");
  return new Real(source, flags);
}})"""
DENY_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } })"""


@pytest.fixture
def lab(chromium, server):
    with chromium.new_context(**PHONE) as context:
        yield Lab(context.new_page(), server.url)


def expect_notice(lab, key):
    for text in TEXTS[f"opening.{key}"].values():
        expect(lab.page.get_by_text(text)).to_be_in_viewport()


def test_an_old_browser_is_told_so(lab):
    lab.page.add_init_script(NO_V_FLAG)
    lab.page.goto(lab.url)
    expect_notice(lab, "old")
    assert lab.page.title() == "KNN Lab"


@pytest.mark.parametrize(
    "file",
    [
        "static/js/index.*",
        "static/js/BidiComponent*",
        "static/css/index.*",
        "widgets/*/start.js",
        "widgets/*/plot.js",
        "widgets/*/board.css",
    ],
)
def test_a_file_that_fails_to_load_is_reported(lab, file):
    lab.page.route(f"**/{file}", lambda route: route.abort())
    lab.page.goto(lab.url)
    expect_notice(lab, "failed")
    if file.endswith("board.css"):
        lab.settle().page.unroute_all()
        lab["opening"].get_by_role("button").click()
        expect(lab["opening"]).to_be_hidden()
        lab.settle()


def test_the_notice_stays_while_no_connection_can_be_made(lab):
    lab.page.route("**/_stcore/**", lambda route: route.abort())
    lab.page.goto(lab.url)
    expect(lab["stApp"]).to_be_visible()
    lab.page.wait_for_timeout(1500)  # by now Streamlit shows its grey placeholders
    expect_notice(lab, "loading")


def test_a_lesson_works_without_storage(lab):
    lab.page.add_init_script(DENY_STORAGE)
    lab.open("/")["slider-weights"].fill("1")
    lab.shows(w=1)
    assert (lab.link["w"], lab.script_errors) == ("1", [])
    expect(lab["opening"]).to_be_hidden()


def test_a_mangled_link_opens_under_a_sub_path_and_no_dialog_covers_it(lab, tmp_path):
    with running_app(tmp_path, "--server.baseUrlPath", "knn") as app:
        lab.url = app.url
        lab.open("/knn/Dating/%3FK%3D7&amp;scaling=NONE&amp;lang=zh-CN）。").shows(k=7)
        assert lab.link.items() >= {"scaling": "none", "lang": "zh"}.items()
        # Streamlit logs this just before it would open its dialog.
        with lab.page.expect_console_message(
            lambda message: (
                "server is not responding" in message.text or "still running" in message.text
            ),
            timeout=60_000,
        ):
            app.process.kill()
    lab.page.wait_for_timeout(500)
    expect(lab.page.get_by_role("dialog")).to_have_count(0)
