"""Choosing k, regression, and what every page has: tasks, code and the reference."""

import zipfile

from playwright.sync_api import expect


def test_a_task_hides_the_answer_until_the_guess(visit):
    lab = visit("/?task=distance&k=4")
    lab.shows(k=1, p=1)
    expect(lab["prediction"]).to_have_count(0)
    lab["task"].get_by_role("button", name="Romance").click()
    expect(lab["task"]).to_contain_text("✓ Right.")
    expect(lab["prediction"]).to_have_text("Romance")
    lab.shows(p=2)
    assert "task" not in lab.link
    lab.page.get_by_text("中文").click()
    expect(lab["task"]).to_contain_text("猜对了")
    expect(lab.click("close-task")["task"]).to_have_count(0)


def test_a_task_starts_from_its_tab_and_leads_to_the_next(visit):
    lab = visit("/dating").click("tab-tasks").click("start-scaling")
    assert lab.link["task"] == "scaling"
    lab["task"].get_by_role("button", name="Goes up").click()
    expect(lab["task"]).to_contain_text("✗")
    expect(lab.click("start-own-range")["task"]).to_contain_text("A classmate")


def test_the_script_is_for_the_k_on_screen(visit):
    lab = visit("/dating").click("tab-code")
    lab["slider-k"].fill("11")
    with lab.page.expect_download() as download:
        lab["download-script"].click()
    assert b"K, P, W = 11, 2, 0" in zipfile.ZipFile(download.value.path()).read("knn.py")


def test_the_reference_is_reached_from_the_sliders_and_follows_them(visit):
    lab = visit("/dating?w=1")
    lab.page.get_by_text("What do these mean?").click()
    expect(lab.page.get_by_text("along city streets")).to_be_in_viewport(ratio=1)
    lab.page.get_by_role("button", name="The formulas").click()
    expect(lab.page.get_by_role("row", name="weights 'distance'")).to_be_in_viewport()
    lab["slider-k"].fill("17")
    expect(lab.page.get_by_role("row", name="n_neighbors 17")).to_be_visible()


def test_k_sweeps_from_no_training_error_to_guessing(visit):
    lab = visit("/choosing-k?k=1")
    expect(lab["training"]).to_have_text("0/720 = 0.0%")
    lab["slider-k"].press("End")
    lab.shows(k=144)
    expect(lab["error-rate"]).to_have_text("90/180 = 50.0%")


def test_a_heat_map_cell_sets_the_sliders(visit):
    lab = visit("/choosing-k?experiment=grid")
    percent = lab.text("cell-p-3-13")
    lab.click("cell-p-3-13").shows(k=13, p=3)
    expect(lab["error-rate"]).to_contain_text(f"{percent}%")
    lab.click("cell-w-2-7").shows(k=7, w=2, p=3)


def test_the_sealed_test_opens_only_after_a_commitment_and_counts(visit):
    lab = visit("/choosing-k?experiment=sealed&data=simulated&k=3")
    expect(lab["open"]).to_be_disabled()
    lab.click("commit")["slider-k"].fill("50")
    expect(lab.click("open")["sealed-error"]).to_contain_text("/50 = ")
    expect(lab["live-view"]).to_contain_text("k = 3, w = 0")
    lab.click("commit").click("open").page.wait_for_timeout(200)
    lab.page.reload()
    expect(lab["times-opened"]).to_contain_text("Times opened: 2")


def test_dragging_a_point_moves_the_mean(visit):
    lab = visit("/regression?points=2-2_4-4_6-6&x=9&k=2")
    expect(lab["prediction"]).to_have_text("5.000")
    expect(lab["live-view"]).to_contain_text("cannot follow a trend")
    lab.hold(lab.spot("handle-2"), (lab.spot("handle-2")[0], lab.spot("handle-0")[1]))
    expect(lab["prediction"]).to_have_text("3.000")
    assert lab.release().link["points"] == "2-2_4-4_6-2"
