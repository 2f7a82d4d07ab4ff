import pytest
from playwright.sync_api import expect

SLIDERS = [("slider-k", "k"), ("slider-weights", "w"), ("slider-p", "p")]
PAGES = ["/?data=generated", "/dating", "/digits", "/choosing-k", "/regression"]


@pytest.mark.parametrize("path", PAGES)
def test_the_view_follows_each_slider_while_it_is_held(visit, path):
    lab = visit(path)
    for slider, setting in SLIDERS:
        before = lab["live-view"].get_attribute(f"data-{setting}")
        lab.hold(lab.spot(slider, 0.3), lab.spot(slider, 0.7))
        held = lab[slider].get_attribute("aria-valuetext")
        assert held != before
        lab.shows(**{setting: held})
        lab.release()
        assert lab.link[setting] == held
        expect(lab[slider]).to_be_focused()


def test_sliders_follow_a_finger(visit):
    lab = visit("/dating", phone=True)
    for slider, _ in SLIDERS:
        lab.swipe(*(lab.spot(slider, across) for across in (0.2, 0.4, 0.7, 0.999)))
    lab.shows(k=50, w=4, p="inf")


def test_sliders_follow_the_keyboard(visit):
    lab = visit("/dating")
    for slider, _ in SLIDERS:
        lab[slider].press("ArrowRight")
    lab.shows(k=6, w=0.1, p=2.1)


def test_k_changes_picture_and_numbers_without_the_server(visit):
    lab = visit("/")
    sent = []
    lab.page.on("websocket", lambda socket: socket.on("framesent", sent.append))
    lab.open("/dating?k=1&scaling=none")
    picture = lab.page.locator(".picture canvas")
    before = picture.evaluate("canvas => canvas.toDataURL()"), lab.text("error-rate")
    sent.clear()
    lab["slider-k"].press("End")
    lab.shows(k=50)
    assert picture.evaluate("canvas => canvas.toDataURL()") != before[0]
    assert lab.text("error-rate") != before[1]
    assert lab.link["k"] == "50"
    assert sent == []


def test_a_reload_gives_the_same_view(visit):
    lab = visit("/dating?seed=20270101&scaling=zscore")
    lab["slider-k"].fill("12")
    lab["slider-weights"].fill("1.5")
    lab.shows(k=12, w=1.5)
    seen = lab.text("live-view")
    assert lab.link["data"] == "simulated"
    lab.page.reload()
    assert lab.settle().text("live-view") == seen


def test_k_above_the_row_count_is_lowered_and_said(visit):
    lab = visit("/?k=30")
    lab.shows(k=4)
    expect(lab.page.get_by_role("alert")).to_contain_text("k is now 4, not 30")


def test_a_bad_setting_is_named_and_stays_text(visit):
    lab = visit("/dating?p=<b>x</b>&k=7")
    lab.shows(k=7, p=2)
    expect(lab.page.get_by_role("alert")).to_contain_text("p=<b>x</b>")


def test_the_language_comes_from_the_browser_and_can_be_switched(visit):
    lab = visit("/?x=3&y=95", locale="zh-CN")
    expect(lab["prediction"]).to_have_text("爱情片")
    lab["slider-k"].fill("2")
    lab.page.get_by_text("English").click()
    expect(lab["prediction"]).to_have_text("Romance")
    lab.shows(k=2)
    assert lab.link == {"x": "3", "y": "95", "k": "2", "lang": "en"}
    lab.page.get_by_role("link", name="Dating").click()
    expect(lab["prediction"]).to_have_text("Liked a lot")
    assert lab.link == {"data": "simulated", "lang": "en"}


def test_going_back_restores_the_earlier_page(visit):
    lab = visit("/")
    lab["field-x"].fill("10")
    lab["field-y"].fill("90")
    assert lab.settle().link == {"x": "10", "y": "90"}
    lab.page.get_by_role("link", name="Dating").click()
    expect(lab["prediction"]).to_have_text("Liked a lot")
    lab.page.go_back()
    expect(lab["prediction"]).to_have_text("Romance")
    expect(lab["field-x"]).to_have_value("10")
