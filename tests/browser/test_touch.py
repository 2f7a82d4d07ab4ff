"""Thumbs: real touch events on a phone's screen."""

import math

import pytest
from playwright.sync_api import expect

SMALL_PHONE = {"width": 360, "height": 640}


def glide(lab, start, end, steps=8):
    """A quick stroke, with the finger still moving as it lifts. It does not wait for Python."""
    screen = lab.page.context.new_cdp_session(lab.page)
    began = lab.page.evaluate("Date.now() / 1000")
    for i in range(steps + 2):
        x, y = (a + (b - a) * i / steps for a, b in zip(start, end, strict=True))
        kind = "touchStart" if i == 0 else "touchMove" if i <= steps else "touchEnd"
        points = [{"x": x, "y": y}] if i <= steps else []
        touch = {"type": kind, "touchPoints": points, "timestamp": began + i / 100}
        screen.send("Input.dispatchTouchEvent", touch)


def tap(lab, target):
    """Waits for any scrolling too, or something that only passes by would count as in view."""
    lab.page.touchscreen.tap(*lab.spot(target))
    lab.settle()["stMain"].evaluate("""async (main) => {
      for (let top = null; top !== main.scrollTop; ) {
        top = main.scrollTop;
        await new Promise((resume) => setTimeout(resume, 300));
      }
    }""")


def test_a_slider_moves_from_anywhere_on_its_track(visit):
    lab = visit("/dating", phone=True)
    # An iPhone's own range input ignores a touch beside its thumb, so ours must do without it.
    lab.page.add_style_tag(content="input[type=range] { pointer-events: none }")
    lab.swipe(*(lab.spot("slider-k", across) for across in (0.5, 0.7, 0.999))).shows(k=50)
    lab.page.touchscreen.tap(*lab.spot("slider-weights"))
    lab.shows(w=2)


def test_a_scroll_that_starts_on_a_slider_leaves_it_alone(visit):
    lab = visit("/dating", phone=True)
    x, y = lab.spot("slider-p", 0.8)
    lab.swipe(*((x + step, y - 20 * step) for step in range(8)))
    assert lab["stMain"].evaluate("main => main.scrollTop") > 0
    expect(lab["slider-p"]).to_have_attribute("aria-valuetext", "2")
    assert "p" not in lab.link


def test_a_tap_straight_after_a_quick_stroke_counts(visit):
    lab = visit("/digits", phone=True)
    top, bottom, clear = (
        lab.spot("digit-pad", 0.5, 0.1),
        lab.spot("digit-pad", 0.5, 0.9),
        lab.spot("clear-pad"),
    )
    for _ in range(3):
        glide(lab, top, bottom)
        lab.page.touchscreen.tap(*clear)
        expect(lab.settle().page.get_by_text("Draw a digit here")).to_be_visible(timeout=2000)


def test_a_tap_straight_after_a_quick_drag_counts(visit):
    lab = visit("/", phone=True)
    (x, y), tab = lab.spot("handle-new"), lab.spot(lab.page.locator(".reference"))
    glide(lab, (x, y), (x - 150, y))
    lab.page.touchscreen.tap(*tab)
    expect(lab.page.locator(".reference")).to_have_attribute("open", "", timeout=5000)


def test_a_finger_takes_the_nearest_point(visit):
    lab = visit("/regression", phone=True)
    points = lab.page.locator(".picture .handle:not(.main)").all()
    assert len(points) == 20
    for point in points:
        x, y = lab.spot(point)
        lab.swipe((x, y), (x, y - 20), (x, y - 30))
        assert math.dist(lab.spot(point), (x, y)) > 10
        lab.click("undo")


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_the_pad_its_answer_and_that_was_are_in_view_together(visit, lang):
    lab = visit(f"/digits?lang={lang}&tab=mistakes", phone=True, viewport=SMALL_PHONE)
    tap(lab, lab["load"].first)
    for test_id in ("digit-pad", "prediction", "teach-0", "teach-9"):
        expect(lab[test_id]).to_be_in_viewport(ratio=0.99, timeout=5000)


@pytest.mark.parametrize("film", ["handle-1", "handle-2"])
def test_a_chosen_films_buttons_are_in_view(visit, film):
    lab = visit("/?k=1", phone=True, viewport=SMALL_PHONE)
    tap(lab, film)
    expect(lab["relabel-comedy"]).to_be_in_viewport(ratio=1, timeout=5000)
    tap(lab, "relabel-comedy")
    expect(lab["relabel-comedy"]).to_have_attribute("aria-pressed", "true")


def test_a_person_put_on_the_map_is_shown_there(visit):
    lab = visit("/dating?tab=mistakes", phone=True, viewport=SMALL_PHONE)
    tap(lab, lab["people"].get_by_role("button").first)
    expect(lab.page.locator(".picture canvas")).to_be_in_viewport(ratio=0.99, timeout=5000)


def test_the_menu_closes_over_the_new_page(visit):
    lab = visit("/", phone=True)
    lab["stExpandSidebarButton"].tap()
    lab.page.get_by_role("link", name="Dating").tap()
    expect(lab["prediction"]).to_have_text("Liked a lot")
    expect(lab["stSidebar"]).to_have_attribute("data-collapsed", "true", timeout=5000)


def test_fields_are_large_enough_that_an_iphone_does_not_zoom(visit):
    fields = visit("/your-data?tab=table", phone=True).page.locator(
        ".board :is(input, select, textarea)"
    )
    sizes = fields.evaluate_all("all => all.map(one => parseFloat(getComputedStyle(one).fontSize))")
    assert min(sizes) >= 16
