"""From another device: plain HTTP, 100 ms of delay, a dropped connection and a restart."""

import pytest
from playwright.sync_api import expect

from tests.browser.relay import relay_to
from tests.browser.server import running_app
from tests.browser.test_digits import draw
from tests.browser.test_your_data import awkward_table, upload
from tests.digits.shapes import MOUSE


@pytest.fixture
def network(server):
    with relay_to(server) as relay:
        yield relay


def pad(lab):
    return lab["digit-pad"].evaluate("canvas => canvas.toDataURL()")


@pytest.mark.parametrize("path", ["/", "/dating"])
def test_the_first_load_is_small_and_the_second_comes_from_the_cache(visit, path):
    sizes = "performance.getEntries().map(file => [file.name, file.transferSize ?? 0])"
    lab = visit(path)
    assert 500_000 < sum(size for _, size in lab.page.evaluate(sizes)) < 2_300_000
    again = lab.open(path).page.evaluate(sizes)
    assert [name for name, size in again if size and name.endswith((".js", ".css"))] == []


def test_copy_link_works_without_the_clipboard_api(visit, network):
    lab = visit("/dating?k=7", on=network.url)
    assert lab.page.evaluate("[isSecureContext, navigator.clipboard]") == [False, None]
    lab.page.get_by_role("button", name="Copy link").click()
    lab.open("/your-data")["table-paste"].click()
    lab["table-text"].press("ControlOrMeta+V")
    expect(lab["table-text"]).to_have_value(f"{network.url}/dating?k=7&data=simulated")


def test_controls_follow_a_held_pointer_through_the_delay(visit, network):
    lab = visit("/", on=network.url)
    x, y = lab.spot("handle-1")
    lab.hold(lab.spot("handle-new"), (x + 40, y))
    expect(lab["prediction"]).to_have_text("Romance")
    lab.release().hold(lab.spot("slider-p", 0.3), lab.spot("slider-p", 0.999))
    lab.shows(p="inf")


def test_k_works_while_the_network_is_down_and_p_catches_up(visit, network):
    lab = visit("/dating", on=network.url)
    with network.down():
        lab.expect_connected(False)
        lab["slider-k"].fill("9")
        lab.shows(k=9)
        lab["slider-p"].press("ArrowRight")
    lab.settle().shows(k=9, p=2.1)


@pytest.mark.parametrize("path", ["/dating?seed=5", "/digits?example=4"])
def test_k_straight_after_another_slider_gives_what_its_link_does(visit, network, path):
    lab = visit(path, on=network.url)
    for pause in (0, 60, 150, 350):  # before the reply for one k, after it, and as the rest come
        lab["slider-p"].press("ArrowRight")
        lab.page.wait_for_timeout(pause)
        lab["slider-k"].press("ArrowRight")
        lab.settle().shows(k=lab["slider-k"].input_value())
    assert lab.text("live-view") == visit(f"{path}&k={lab.link['k']}&p=2.4").text("live-view")


def test_a_drawing_and_an_upload_outlast_a_dropped_connection(visit, network):
    drawer = draw(visit("/digits", on=network.url), MOUSE[7])
    uploader = upload(visit("/your-data", on=network.url), awkward_table(), "mine.csv")
    drawing = pad(drawer)
    with network.down():
        drawer.expect_connected(False)
        uploader.expect_connected(False)
    for lab in (drawer, uploader):
        lab.expect_connected(True)
        lab["slider-weights"].fill("1")
        lab.shows(w=1)
    assert (drawer.text("prediction"), pad(drawer)) == ("7", drawing)
    assert uploader.text("data-yours") == "mine.csv"


def test_every_visitor_has_the_same_view_after_a_restart(visit, data_folder):
    with running_app(data_folder) as first:
        untouched, only_k = visit("/dating?seed=3", on=first), visit("/dating", on=first)
        only_k["slider-k"].fill("9")
        switched = visit("/?k=2", on=first)
        switched.page.get_by_text("中文").click()
        expect(switched["prediction"]).to_have_text("动作片")
        drawer = draw(visit("/digits", on=first), MOUSE[7])
        labs = [untouched, only_k, switched, drawer]
        views, drawing = [(lab.text("live-view"), lab.link) for lab in labs], pad(drawer)
    for lab in labs:
        lab.expect_connected(False)
    with running_app(data_folder, port=first.port):
        for lab, view in zip(labs, views, strict=True):
            lab.expect_connected(True)
            assert (lab.settle().text("live-view"), lab.link) == view
            lab["slider-weights"].fill("1")
            lab.shows(w=1, k=view[1].get("k", lab["slider-k"].input_value()))
            assert lab.link == view[1] | {"w": "1"}
        assert (drawer.text("prediction"), pad(drawer)) == ("7", drawing)
        assert switched.text("prediction") == "动作片"
