import sys

from playwright.sync_api import expect

from tests.browser.server import running_app

CLASSROOM = (sys.executable, "-m", "knn_lab", "--classroom")


def test_the_projector_shows_the_address_and_a_code_in_both_languages(visit, data_folder):
    with running_app(data_folder, command=CLASSROOM) as app:  # which keeps it on loopback
        for lang, label in [("en", "Join the class"), ("zh", "加入课堂")]:
            lab = visit(f"/dating?k=7&lang={lang}", on=app)
            expect(lab["error-rate"]).to_be_in_viewport(ratio=1)
            lab.page.get_by_role("button", name=label).click()
            card = lab.page.locator(".classroom")
            expect(card.locator("strong")).to_have_text(app.url)
            expect(card.locator("img")).not_to_have_js_property("naturalWidth", 0)
            expect(card).to_be_in_viewport(ratio=1)
            card.get_by_role("button").last.click()
            lab["slider-weights"].fill("1")
            lab.shows(k=7, w=1)
            expect(card).to_have_count(0)


def test_otherwise_there_is_nothing_to_join(visit):
    expect(visit("/").page.get_by_role("button", name="Join the class")).to_have_count(0)
