"""What a student did happens once, to the thing they meant, and stays until they undo it."""

import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.driving import Lab
from tests.browser.relay import relay_to
from tests.browser.server import running_app

ROWS = "".join(f"{i % 7},{i % 5 + i / 50},{'ab'[i % 2]},{'xyz'[i % 3]}\n" for i in range(60))
TABLE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": f"u,v,side,kind\n{ROWS}".encode()}


class Restartable(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.port = folder, None

    def start(self):
        app = self.enter_context(running_app(self.folder, port=self.port))
        self.port, self.url = app.port, app.url

    stop = ExitStack.close


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Restartable(tmp_path_factory.mktemp("no-data")) as app:
        app.start()
        yield app


@pytest.fixture
def network(server):
    with relay_to(server, round_trip=0) as relay:
        yield relay


def films(lab):
    return lab.settle()["live-view"].locator(".handle:not(.main)").count()


def menu(lab, label):
    if lab["stExpandSidebarButton"].is_visible():
        lab["stExpandSidebarButton"].click()
    lab.page.get_by_role("link", name=label).first.click()


def arrives(lab, path):
    lab.page.wait_for_url(lambda url: url.split("?")[0] == lab.url + path)
    lab.page.wait_for_function("history.state?.knnLab")
    return lab.settle()


def twice(lab, spot, touch=False):
    """A finger's second tap lands beside its first."""
    press = lab.page.touchscreen.tap if touch else lab.page.mouse.click
    press(*spot)
    lab.page.wait_for_timeout(100)
    press(spot[0] + (8 if touch else 0), spot[1])
    expect(lab.page.locator(".tap-shield")).to_have_count(0)


def on_map(lab, across, down):
    return lab.spot(lab["live-view"].locator(".picture canvas").first, across, down)


def with_table(lab):
    lab["table-file"].set_input_files(TABLE)
    expect(lab["data-yours"]).to_have_attribute("aria-pressed", "true")
    lab.settle()["select-target"].select_option(label="side")
    return lab.settle()


def seen(lab):
    return lab.settle()["live-view"].locator("> .results").inner_text(), lab.link


@pytest.mark.parametrize("phone", [False, True])
def test_edits_outlast_the_menu_the_history_and_a_reload(visit, phone):
    lab = visit("/?k=1", phone=phone).click("handle-2").click("relabel-comedy")
    edited = seen(lab)
    menu(lab, "Dating")
    assert "films" not in arrives(lab, "/dating").link
    for _ in range(2):
        menu(lab, "Movies")
        assert seen(arrives(lab, "/")) == edited
    while "/dating" not in lab.page.url:
        lab.page.go_back()
    expect(lab["handle-2"]).to_have_count(0)
    lab.page.go_forward()
    expect(lab["prediction"]).to_have_text("Comedy")
    lab.page.reload()
    assert seen(lab) == edited
    expect(lab.click("undo")["prediction"]).to_have_text("Action")


def test_the_menu_follows_the_language_and_back_leaves_it(visit, network):
    lab = visit("/?lang=en", on=network.url)
    menu(lab, "Dating")
    arrives(lab, "/dating")
    with network.down():
        lab.expect_connected(False)
        lab.page.get_by_text("中文").click()
    expect(lab["stTopNavLink"].filter(has_text="约会")).to_be_visible()
    lab.page.go_back()
    expect(lab["prediction"]).to_have_text("动作片")


def test_a_question_puts_the_view_back_and_a_new_link_has_no_outcome(visit):
    lab = visit("/regression")
    lab["field-seed"].fill("7")
    lab.settle().hold(lab.spot("handle-3"), on_map(lab, 0.5, 0.2))
    before = seen(lab.release().click("tab-tasks"))
    lab.page.locator(".more [data-testid^=start-]").first.click()
    assert seen(lab.click("close-task")) == before
    lab.page.locator(".more [data-testid^=start-]").first.click()
    lab["guess"].first.click()
    expect(lab["outcome"]).to_be_visible()
    expect(lab.open("/regression?k=9")["outcome"]).to_have_count(0)


@pytest.mark.parametrize("touch", [False, True])
def test_a_double_tap_counts_once(visit, touch):
    lab = visit("/?tool=comedy", phone=touch)
    twice(lab, on_map(lab, 0.5, 0.5), touch)
    assert films(lab) == 5
    twice(lab, lab.click("handle-0").spot("film"), touch)
    assert films(lab) == 4
    lab.click("tab-tasks").page.locator(".more [data-testid^=start-]").first.click()
    lab.settle().page.wait_for_timeout(800)  # it scrolls to the question
    twice(lab, lab.spot(lab["guess"].last), touch)
    expect(lab.settle()["outcome"]).to_be_visible()
    twice(lab, lab.spot(lab["task"].locator(".primary")), touch)
    expect(lab.settle()["guess"].first).to_be_visible()


def test_undo_gives_the_view_before(visit):
    lab = visit("/?k=4")
    before = seen(lab)
    lab["handle-0"].press("Delete")
    lab.shows(k=3)
    assert seen(lab.click("undo")) == before
    lab.hold(lab.spot("handle-1"), on_map(lab, 0.4, 0.4), on_map(lab, 0.6, 0.7))
    assert seen(lab.release()) != before
    assert seen(lab.click("undo")) == before
    lab["field-x"].select_text()
    lab["field-x"].press_sequentially("125", delay=80)
    assert lab.link["x"] == "125"
    assert seen(lab.click("undo")) == before
    expect(lab["field-x"]).to_have_value("101")


def test_a_late_reply_never_moves_the_thumb_back(visit, network):
    lab = visit("/dating", on=network.url)
    network.one_way, places = 0.25, []
    for _ in range(8):
        lab["slider-p"].press("ArrowRight")
        lab["slider-k"].press("ArrowRight")
        expect(lab["live-view"]).to_have_attribute("data-settled", "false")
        lab.page.wait_for_timeout(150)
        places.append((int(lab["slider-k"].input_value()), float(lab["slider-p"].input_value())))
    assert all(list(way) == sorted(set(way)) for way in zip(*places, strict=True))
    lab.settle().shows(k=13, p=2.8)


def test_a_silent_link_is_noticed_and_pending_edits_outlast_a_reload(visit, network):
    lab = visit("/?tool=comedy&lang=zh", on=network.url)
    with network.silent():
        twice(lab, on_map(lab, 0.5, 0.5))
        expect(lab["offline"]).to_contain_text("尚未更新", timeout=7000)
    assert films(lab) == 5
    expect(lab["offline"]).to_have_count(0)
    with network.silent():
        twice(lab, on_map(lab, 0.6, 0.4))
    lab.page.reload()
    assert films(lab) == 6


def test_moves_made_offline_add_up_and_the_menu_works_before_streamlit_is_back(visit, network):
    lab = visit("/", on=network.url)
    lab.page.route("**/_stcore/health", lambda ping: ping.abort())
    with network.down():
        for film in (0, 1, 0):
            lab[f"handle-{film}"].press("ArrowUp")
    edited = seen(lab)
    assert edited[1]["films"].startswith("1-103-r_5-90-r_")
    with lab.page.expect_request(lambda request: request.is_navigation_request()):
        lab.page.mouse.click(*lab.spot(lab["stTopNavLink"].filter(has_text="Movies")))
    lab.page.unroute_all()
    assert seen(arrives(lab, "/")) == edited


def test_a_table_keeps_its_settings_until_the_work_is_cleared(visit, network):
    lab = with_table(visit("/your-data", on=network.url))
    lab["slider-k"].fill("7")
    before = seen(lab)
    assert seen(lab.click("data-yours")) == before
    lab["choose-k"].click()
    expect(arrives(lab, "/choosing-k")["live-view"]).to_contain_text("mine.csv")
    lab.shows(k=7)
    menu(lab, "Your data")
    assert seen(arrives(lab, "/your-data")) == before
    other = Lab(lab.page.context.new_page(), lab.url).open("/your-data")
    expect(other["data-yours"]).to_have_count(0)
    lab.click("shared-computer").click("forget-me")
    expect(lab["data-yours"]).to_have_count(0)
    assert "mine.csv" not in lab.page.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_a_restart_loses_nothing(visit, server, network):
    editor = visit("/?tool=comedy")
    editor.page.get_by_text("中文").click()
    resting, reloaded = (with_table(visit("/your-data")) for _ in range(2))
    saving = with_table(visit("/your-data", on=network.url)).click("tab-new")
    saving["rows-file"].set_input_files(TABLE | {"name": "new.csv"})
    expect(saving["download-predictions"]).to_be_visible()
    reading, before = visit("/your-data", on=network.url), seen(resting)
    reloaded.page.reload()
    assert seen(reloaded) == before
    network.one_way = 0.25
    reading["table-file"].set_input_files(TABLE)
    saving["download-predictions"].click()
    server.stop()
    network.one_way = 0

    expect(editor["offline"]).to_contain_text("连接已断开")
    for across in (0.4, 0.6):
        twice(editor, on_map(editor, across, 0.5))
    expect(editor.page.locator(".board.stale")).to_be_visible()
    expect(editor["stStatusWidget"]).to_be_hidden()
    expect(editor.page.get_by_role("dialog")).to_have_count(0)

    with saving.page.expect_download(timeout=60_000) as saved:
        server.start()
    assert saved.value.path().read_text("utf-8-sig").startswith("u,v,side,kind,")
    assert films(editor) == 6
    assert seen(resting) == before
    expect(reading["data-yours"]).to_have_attribute("aria-pressed", "true")
    expect(reloaded["lost"]).to_contain_text("mine.csv")
    reloaded["table-file"].set_input_files(TABLE)
    expect(reloaded["lost"]).to_have_count(0)
    assert seen(reloaded) == before
    menu(editor, "约会")
    expect(arrives(editor, "/dating")["stTopNavLink"].filter(has_text="约会")).to_be_visible()


def edit(lab, chance, clumsy):
    """The first four films are never deleted, so each edit means the same on a stale picture."""
    kind, film = chance.choice(["add", "add", "move", "type", "k", "p"]), chance.randrange(4)
    if kind == "add":
        spot = on_map(lab, chance.uniform(0.35, 0.6), chance.uniform(0.3, 0.6))
        twice(lab, spot) if clumsy else lab.page.mouse.click(*spot)
        expect(lab.page.locator(".tap-shield")).to_have_count(0)
    elif kind == "move":
        lab[f"handle-{film}"].press(chance.choice(["ArrowUp", "ArrowRight"]))
    elif kind == "type":
        lab["field-x"].fill(str(chance.randrange(110, 130)))
    else:
        lab[f"slider-{kind}"].press("ArrowLeft")


@pytest.mark.parametrize("seed", range(3))
def test_a_bad_link_gives_the_same_view_as_a_perfect_one(visit, server, network, seed):
    perfect, clumsy = visit("/?tool=comedy"), visit("/?tool=comedy", on=network.url)
    edits, same_edits, troubles = (random.Random(seed) for _ in range(3))
    for _ in range(12):
        edit(perfect.settle(), edits, clumsy=False)
    expected = seen(perfect.click("undo"))
    for step in range(12):
        network.one_way = troubles.choice([0, 0.05, 0.25])
        with ExitStack() as trouble:
            if troubles.random() < 0.3:
                trouble.enter_context(network.down())
            if seed == 0 and step == 6:
                server.stop()
                trouble.callback(server.start)
            edit(clumsy, same_edits, clumsy=True)
    assert seen(clumsy.click("undo")) == expected
