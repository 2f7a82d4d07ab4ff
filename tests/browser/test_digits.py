import json
import zipfile
from contextlib import nullcontext
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.scenes import NO_SINGLE_DIGIT, ONE_DIGIT
from knn_core.digits.drawing import from_strokes
from knn_core.digits.own_digits import to_zip
from tests.browser.driving import Lab
from tests.browser.relay import relay_to
from tests.browser.server import free_port, running_app
from tests.digits.shapes import MOUSE, moved
from tests.digits.test_pictures import saved, written

ZIGZAG = [[(0.1, 0.2), (0.3, 0.8), (0.5, 0.2), (0.7, 0.8), (0.9, 0.2)]]


def spots(lab, stroke):
    return [lab.spot("digit-pad", *point) for point in stroke]


def draw(lab, strokes, waiting=True):
    for stroke in strokes:
        lab.hold(*spots(lab, stroke))
        lab.release() if waiting else lab.page.mouse.up()
    return lab


def upload(lab, kind, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    lab[f"{kind}-file"].set_input_files(file)


def test_the_pad_answers_during_the_stroke_and_not_when_blank(visit):
    lab = visit("/digits")
    assert lab.text("prediction") == ""
    lab.hold(*spots(lab, MOUSE[7][0]))
    expect(lab["prediction"]).to_have_text("7")
    lab.release()
    expect(lab["neighbor"]).to_have_count(3)
    assert lab.click("clear-pad").text("prediction") == ""
    assert lab.click("undo-pad").text("prediction") == "7"


def test_undo_takes_back_one_stroke(visit):
    lab = draw(visit("/digits"), MOUSE[4][::-1])
    assert lab.text("prediction") == "4"
    assert lab.click("undo-pad").text("prediction") == "1"


def test_a_finger_draws_without_scrolling_the_page(visit):
    lab = visit("/digits", phone=True)
    before = lab["digit-pad"].bounding_box()
    lab.swipe(*spots(lab, MOUSE[2][0][::-1]))
    assert lab.text("prediction") == "2"
    assert lab["digit-pad"].bounding_box() == before
    expect(lab["prediction"]).to_be_in_viewport()


def test_the_keyboard_draws(visit):
    lab = visit("/digits")
    for key in ["Space", *["ArrowRight"] * 5, *["ArrowDown", "ArrowDown", "ArrowLeft"] * 4]:
        lab["digit-pad"].press(key)
    assert lab.settle().text("prediction") == "7"


def test_the_lesson_fits_a_projector(visit):
    lab = visit("/digits?example=5&view=raw&break=shift&k=4")
    for part in "slider-p", "slider-shift", "digit-pad", "prediction", "error-rate", "difference":
        expect(lab[part]).to_be_in_viewport(ratio=1)


def test_the_books_figures_and_an_idle_p(visit, book_server):
    lab = visit("/digits?view=raw", on=book_server)
    assert lab.text("error-rate").startswith("12/946")
    expect(lab["p-note"]).to_contain_text("no finite p")
    undisturbed = lab.text("error-directions")
    assert lab.click("break-shift").text("error-rate").startswith("86/946")
    assert lab.text("error-directions") == undisturbed


def test_p_moves_the_neighbours_of_stroke_directions(visit):
    def neighbours(p):
        lab = visit(f"/digits?example=7&k=10&p={p}")
        return lab["neighbor"].locator("canvas").evaluate_all("all => all.map(c => c.toDataURL())")

    assert neighbours(1) != neighbours(5)


def test_a_chosen_neighbour_is_compared_with_the_drawing(visit):
    lab = visit("/digits").click("example-digit")
    lab["neighbor"].nth(2).click()
    expect(lab["difference"]).to_contain_text("neighbour 3")


def test_a_mistake_from_the_matrix_is_made_again_on_the_pad(visit):
    lab = draw(visit("/digits?view=raw&tab=mistakes"), MOUSE[1])
    cell = lab["confusion"].locator("[aria-pressed=true]")
    true, said = cell.get_attribute("data-testid").split("-")[1:]
    assert true != said
    expect(lab["load"]).to_have_count(int(cell.inner_text()))
    lab["load"].first.click()
    expect(lab["prediction"]).to_have_text(said)


def test_a_scribble_is_called_far(visit):
    expect(draw(visit("/digits"), ZIGZAG)["far"]).to_be_visible()


def test_a_taught_digit_is_one_visitors_own_and_travels_in_a_zip(visit):
    teacher = draw(visit("/digits?k=1&tab=mine"), MOUSE[7]).click("teach-4")
    assert teacher.text("prediction") == "4"
    assert teacher.text("own-tally") == "0 right, 1 wrong"
    with teacher.page.expect_download() as download:
        teacher["download-digits"].click()
    assert zipfile.ZipFile(download.value.path()).namelist() == ["4_0.txt", "as-drawn/4_0.raw"]

    other = draw(visit("/digits?k=1&tab=mine"), moved(MOUSE[1], 0.5, 0, 0)).click("teach-1")
    assert draw(other.click("clear-pad"), MOUSE[7]).text("prediction") == "7"
    other.click("teach-7")
    upload(other, "zip", "mine.zip", download.value.path().read_bytes())
    expect(other["prediction"]).to_have_text("4")
    other.page.reload()
    expect(other["own-count"]).to_contain_text("2")


def test_a_photo_is_read_and_a_bad_file_changes_nothing(visit):
    lab = visit("/digits?lang=zh")
    upload(lab, "photo", "five.jpg", saved(written(5), "JPEG"))
    expect(lab["prediction"]).to_have_text("5")
    upload(lab, "photo", "<b>$x$.txt", b"0101\n")
    expect(lab["refusal"]).to_contain_text("<b>$x$.txt 第 1 行有 4 个像素")
    upload(lab, "photo", "heavy.jpg", bytes(26 * 2**20))
    expect(lab["refusal"]).to_contain_text("25 MB")
    assert lab.settle().text("prediction") == "5"
    assert lab.click("clear-pad").text("prediction") == ""


def test_a_drawing_a_zip_and_a_photo_outlive_the_server(visit, tmp_path):
    port = free_port()
    with running_app(tmp_path, port=port) as app:
        lab = draw(visit("/digits?tab=mine", on=app), MOUSE[4])
    upload(lab, "zip", "mine.zip", to_zip([(from_strokes(MOUSE[2]), 2)]))
    upload(lab, "photo", "five.jpg", saved(written(5), "JPEG"))
    with running_app(tmp_path, port=port):
        assert lab.settle().text("prediction") == "5"
        expect(lab["remove-digit"]).to_have_count(1)
        assert lab.click("undo-pad").text("prediction") == "4"


@pytest.mark.parametrize("offline", [False, True])
def test_a_label_stays_with_its_drawing_on_a_poor_link(visit, server, offline):
    with relay_to(server, round_trip=0) as relay:
        lab = visit("/digits?k=1&tab=mine", on=relay.url)
        relay.one_way = 0.25
        with relay.down() if offline else nullcontext():
            draw(lab, MOUSE[4], waiting=False)
            lab.page.mouse.click(*lab.spot("teach-4"))
            lab["clear-pad"].click()
            draw(lab, MOUSE[7], waiting=False)
        assert lab.settle().text("prediction") == "7"
        expect(lab["remove-digit"]).to_have_count(1)
        expect(lab["teach-4"]).to_have_attribute("aria-pressed", "false")
        for _ in range(len(MOUSE[7]) + 1):
            lab.click("undo-pad")
        expect(lab["teach-4"]).to_have_attribute("aria-pressed", "true")


def test_undo_returns_each_view_before_even_after_a_reload(visit):
    def view():
        pad = lab["digit-pad"].evaluate("canvas => canvas.toDataURL()")
        return pad, lab.text("prediction"), lab["neighbor"].all_inner_texts()

    lab, views = visit("/digits?view=raw&tab=mistakes"), []
    for step in [
        lambda: draw(lab, MOUSE[7][:1]),
        lambda: lab.click("clear-pad"),
        lambda: lab.click("example-digit"),
        lambda: draw(lab, MOUSE[1][:1]),
        lambda: lab["load"].first.click(),
        lambda: upload(lab, "photo", "five.jpg", saved(written(5), "JPEG")),
        lambda: lab.click("clear-pad"),
    ]:
        views.append(view())
        step()
        lab.settle()
        assert view() != views[-1]
    lab.page.reload()
    for before in reversed(views):
        lab.settle().click("undo-pad")
        assert view() == before
    expect(lab["undo-pad"]).to_be_disabled()


def test_a_closed_question_gives_the_drawing_back(visit):
    lab = draw(visit("/digits?tab=tasks"), MOUSE[7])
    lab.page.locator("[data-testid^=start-]").first.click()
    assert lab.settle().click("close-task").text("prediction") == "7"


def test_double_taps_count_once_and_drawings_outlast_the_tab(visit):
    def twice(test_id):
        lab.page.mouse.dblclick(*lab.spot(lab[test_id].first), delay=60)
        lab.settle()

    lab = visit("/digits?tab=mine")
    twice("example-digit")
    lab.page.wait_for_url("**example=101*")
    for digit in 2, 7, 4:
        draw(lab.click("clear-pad"), MOUSE[digit][::-1]).click(f"teach-{digit}")
    lab.page.wait_for_timeout(400)
    twice("undo-pad")
    assert lab.text("prediction") == "1"
    twice("remove-digit")
    expect(lab["remove-digit"]).to_have_count(2)
    expect(lab.click("forget")["remove-digit"]).to_have_count(0)
    twice("undo")
    lab.page.close()
    later = Lab(lab.page.context.new_page(), lab.url).open("/digits?tab=mine")
    expect(later["remove-digit"]).to_have_count(2)


def test_only_a_stroke_in_progress_gives_way(visit, server):
    with relay_to(server, round_trip=0) as relay:
        lab, sent = visit("/digits", on=relay.url), []
        lab.page.on(
            "websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text))
        )
        lab.open("/digits")
        relay.one_way = 0.5
        draw(lab, [[(0.5, 0.2), (0.5, 0.8)]])
    requests = [json.loads(text) for text in sent if isinstance(text, str)]
    assert [request["passing"] for request in requests][-2:] == [True, False]


def test_a_photo_with_the_desk_in_view_is_read_and_two_digits_are_refused(visit):
    lab, seven = visit("/digits?break=shift&shift=4"), [*map(np.array, MOUSE[7])]
    upload(lab, "photo", "desk.jpg", ONE_DIGIT["On a desk"](seven, np.random.default_rng(0)))
    expect(lab["prediction"]).to_have_text("7")
    several = NO_SINGLE_DIGIT["Several digits"](seven, np.random.default_rng(0))
    upload(lab, "photo", "many.jpg", several)
    expect(lab["refusal"]).to_contain_text("Crop it to one digit")


def test_example_gives_a_new_digit_each_time_even_after_clear(visit):
    lab, read = visit("/digits"), []
    for _ in range(4):
        read.append(lab.click("example-digit").text("prediction"))
        lab.click("clear-pad")
    assert all(one != following for one, following in pairwise(read))
