import re

from playwright.sync_api import expect

from tests.browser.server import running_app


def wrong(lab):
    return int(lab.text("error-rate").split("/")[0])


def test_a_cold_server_opens_the_page_that_was_asked_for(visit, data_folder):
    with running_app(data_folder) as cold:
        lab = visit("/dating?k=7", on=cold)
        lab.shows(k=7)
        expect(lab["live-view"]).to_contain_text("Simulated")
        expect(lab.page.get_by_role("link", name="Movies")).to_be_visible()


def test_the_books_split_gives_the_books_errors(visit, book_server):
    lab = visit("/dating?split=first", on=book_server)
    assert lab.link["data"] == "book"
    for k, expected in {1: 8, 3: 5, 4: 3, 5: 5}.items():
        lab["slider-k"].fill(str(k))
        expect(lab["error-rate"]).to_contain_text(f"{expected}/100")


def test_a_link_to_absent_data_says_so(visit):
    expect(visit("/dating?data=book").page.get_by_role("alert")).to_contain_text("not installed")


def test_unscaled_miles_swamp_the_distance(visit):
    lab = visit("/dating")
    scaled = wrong(lab)
    assert wrong(lab.click("scaling-none")) > 2 * scaled
    expect(lab.page.locator(".more .bars").first).to_contain_text(re.compile(r"a year(99\.|100)"))


def test_the_confusion_matrix_adds_up_to_the_error(visit):
    lab = visit("/dating?tab=mistakes&scaling=none")
    lab["slider-k"].fill("2")
    lab.settle()
    mistaken = lab["confusion"].locator("td:not(.right)").all_inner_texts()
    assert sum(map(int, mistaken)) == wrong(lab) == lab["people"].locator("tbody tr").count()


def test_the_common_mistake_lists_the_people_it_flips(visit):
    lab = visit("/dating?k=1&mistake=own&tab=flips")
    flipped = lab["people"].locator("tbody tr")
    assert flipped.count() > 0
    expect(lab["flips"]).to_contain_text(f"flips {flipped.count()} of 100")
    mistaken = flipped.first.locator("td").nth(5).inner_text()
    flipped.first.get_by_role("button").click()
    assert "miles" in lab.settle().link
    expect(lab["prediction"]).to_have_text(mistaken)


def test_dragging_moves_the_person_on_the_chosen_axes(visit):
    lab = visit("/dating?across=ice_cream&up=miles")
    lab.hold(lab.spot("handle-person"), lab.spot(lab.page.locator(".picture canvas"), 0.5, 0.2))
    expect(lab["prediction"]).to_have_text("Did not like")
    assert set(lab.release().link) == {"across", "up", "data", "ice_cream", "miles"}


def test_the_3d_view_draws(visit):
    lab = visit("/dating").click("tab-3d")
    expect(lab.page.locator(".js-plotly-plot .legend")).to_contain_text("Nearest neighbours")
