"""The course on a projector, on a phone, and in a frame on another site."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from knn_lab.course.outline import outline

STEPS = outline()[0]
OVERFLOWING = """(down) =>
    [...document.querySelectorAll('[data-testid=stMain], .board > *, .scrolls')]
    .filter(e => e.scrollWidth > e.clientWidth + 2 || down && e.scrollHeight > e.clientHeight + 2)
    .map(e => e.className)"""
DENY_STORAGE = """if (window !== top) for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, {configurable: true, get() { throw new DOMException("", "SecurityError"); }})"""  # noqa: E501


@pytest.mark.parametrize(
    ("width", "height", "query"),
    [(1920, 1080, "present=1&lang=zh"), (1366, 768, "present=1"), (360, 740, "")],
)
def test_every_step_fits(visit, width, height, query):
    phone, size = width < 900, {"width": width, "height": height}
    lab = visit(f"/learn?{query}", phone=phone, viewport=size)
    for step in STEPS:
        expect(lab.page.locator("h1")).to_have_text(step.title["zh" if "zh" in query else "en"])
        if step.question:
            assert lab.page.evaluate(OVERFLOWING, not phone) == [], step.name
            lab["guess"].first.press("Enter")
            expect(lab["outcome"]).to_be_visible()
        assert lab.settle().page.evaluate(OVERFLOWING, not phone) == [], step.name
        lab.page.keyboard.press("PageDown")
        lab.settle()


def test_type_grows_with_the_projector(visit):
    lab = visit("/learn?step=take&present=1", viewport={"width": 1920, "height": 1080})
    assert lab["step-text"].evaluate("e => parseFloat(getComputedStyle(e).fontSize)") >= 28
    axes = lab.page.locator(".plot canvas")
    assert axes.evaluate("e => parseFloat(e.getContext('2d').font)") >= 18


def test_the_contents_lead_to_a_step_that_is_remembered(visit):
    lab = visit("/learn", phone=True).click("contents").click("to-folds")
    expect(lab["to-folds"]).to_have_count(0)
    assert lab.open("/learn").link["step"] == "folds"


def test_arrows_turn_the_page_after_a_drag_but_steer_after_tab(visit):
    lab = visit("/learn?step=take&present=1")
    track = lab.page.locator(".track")
    lab.hold(lab.spot(track, 0.3), lab.spot(track, 0.98))
    lab.release().page.keyboard.press("ArrowRight")
    assert lab.settle().link["step"] == "count"
    lab.hold(lab.spot("handle-new"), lab.spot(lab.page.locator(".plot")))
    dragged = lab.release().link
    for key in "ArrowLeft", "PageDown":
        lab.page.keyboard.press(key)
    assert lab.settle().link == dragged

    lab.page.keyboard.press("Tab")
    lab["slider-k"].press("ArrowLeft")
    assert lab.settle().link == dragged | {"k": "2"}


def test_a_drawing_goes_to_the_lab_and_back(visit):
    lab = visit("/learn?step=two-pictures").click("clear-pad")
    lab.page.wait_for_timeout(500)  # a double tap's second half is ignored
    lab.hold(lab.spot("digit-pad", 0.5, 0.1), lab.spot("digit-pad", 0.5, 0.9))
    read = lab.release().text("prediction")
    assert "example" not in lab.link
    lab["in-lab"].click()
    expect(lab["tab-code"]).to_be_visible()
    assert (lab.settle().text("prediction"), lab.link["view"], lab.link["k"]) == (
        read,
        "raw",
        "1",
    )
    lab.page.go_back()
    expect(lab["step-text"]).to_contain_text("Lay the drawing")
    assert lab.settle().text("prediction") == read


@pytest.fixture
def course_site(server, tmp_path):
    frame = f'<iframe src="{server.url}/learn?step=nearest&embed=true" width="100%" height="720">'
    (tmp_path / "index.html").write_text(f"{frame}</iframe>")
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://classroom.test:{site.server_port}/"
        site.shutdown()


@pytest.mark.parametrize("storage", ["allowed", "denied"])
def test_a_step_works_in_a_frame(chromium, course_site, storage):
    with chromium.new_context() as context:
        if storage == "denied":
            context.add_init_script(DENY_STORAGE)
        page = context.new_page()
        page.goto(course_site)
        frame = page.frame_locator("iframe")
        frame.get_by_test_id("step-next").click()
        frame.get_by_test_id("guess").first.click()
        expect(frame.get_by_test_id("outcome")).to_contain_text("✓")
        expect(frame.get_by_test_id("stHeader")).to_be_hidden()
        expect(frame.get_by_test_id("step-next")).to_be_in_viewport()
