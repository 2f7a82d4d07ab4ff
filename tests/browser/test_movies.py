from playwright.sync_api import expect


def test_the_first_screen_is_the_worked_example(visit):
    lab = visit("/")
    expect(lab["prediction"]).to_have_text("Action")
    expect(lab["live-view"]).to_contain_text("2 of the 3 nearest films")
    expect(lab["steps"]).to_contain_text("√((101 − 108)² + (20 − 5)²) = 16.55")
    for distance in ("18.44", "118.22", "128.69"):
        expect(lab["steps"]).to_contain_text(distance)


def test_the_answer_follows_the_film_while_it_is_dragged(visit):
    lab = visit("/")
    x, y = lab.spot("handle-1")
    lab.hold(lab.spot("handle-new"), (x + 40, y))
    expect(lab["prediction"]).to_have_text("Romance")
    lab.release()
    assert lab.link["y"] == "89"
    lab.click("undo")
    expect(lab["prediction"]).to_have_text("Action")


def test_a_finger_drags_the_film_without_scrolling(visit):
    lab = visit("/", phone=True)
    start, (x, y) = lab.spot("handle-new"), lab.spot("handle-1")
    slider = lab["slider-k"].bounding_box()
    lab.swipe(start, (x + 80, y + 60), (x + 30, y))
    expect(lab["prediction"]).to_have_text("Romance")
    assert lab["slider-k"].bounding_box() == slider


def test_the_keyboard_moves_adds_and_deletes_films(visit):
    lab = visit("/?tool=comedy&k=1")
    for key in ("Shift+ArrowLeft", "ArrowUp", "Enter"):
        lab["handle-new"].press(key)
    expect(lab["prediction"]).to_have_text("Comedy")
    assert lab.link["films"].endswith("_91-21-c")
    lab["handle-4"].press("Delete")
    expect(lab["prediction"]).to_have_text("Action")


def test_a_mislabelled_film_is_an_island_that_travels_in_the_link(visit):
    lab = visit("/?k=1")
    x, y = lab.spot("handle-new")
    lab.click("tool-romance").page.mouse.click(x - 30, y)
    expect(lab["prediction"]).to_have_text("Romance")
    classmate = visit("/?films=" + lab.link["films"] + "&k=1")
    expect(classmate["prediction"]).to_have_text("Romance")
    classmate["slider-k"].fill("3")
    expect(classmate["prediction"]).to_have_text("Action")
    expect(visit("/?k=1")["prediction"]).to_have_text("Action")


def test_relabel_reset_and_undo(visit):
    lab = visit("/?k=1")
    lab.click("handle-2").click("relabel-comedy")
    expect(lab["prediction"]).to_have_text("Comedy")
    lab.page.get_by_role("button", name="Reset").click()
    expect(lab["prediction"]).to_have_text("Action")
    lab.click("undo")
    expect(lab["prediction"]).to_have_text("Comedy")


def test_a_tie_shows_both_rules_until_weights_break_it(visit):
    lab = visit("/?x=3&y=95&k=4")
    expect(lab.page.locator(".reason")).to_have_text(
        "A tie, 2 : 2. The first class wins it for Action; the nearest member wins it for Romance."
    )
    lab["slider-weights"].fill("1")
    expect(lab["prediction"]).to_have_text("Romance")


def test_p_changes_which_film_is_nearest(visit):
    expect(visit("/?x=40&y=30&k=1&p=1")["prediction"]).to_have_text("Action")
    expect(visit("/?x=40&y=30&k=1&p=2")["prediction"]).to_have_text("Romance")


def test_comedy_and_the_training_error_are_folded_away(visit):
    lab = visit("/")
    for test_id, fold in {
        "tool-comedy": "More settings",
        "error-rate": "on the known films",
    }.items():
        expect(lab[test_id]).to_be_hidden()
        lab.page.get_by_text(fold).click()
        expect(lab[test_id]).to_be_visible()
    expect(lab.click("tool-comedy")["tool-comedy"]).to_have_attribute("aria-pressed", "true")
