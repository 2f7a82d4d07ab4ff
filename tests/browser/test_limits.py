import pytest
from playwright.sync_api import expect

from tests.lessons.test_limits import EXPERIMENTS


def percents(lab):
    return [float(part.strip(" %")) for part in lab.text("headline").split("→")]


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_experiment_fits_a_projector(visit, lang):
    lab = visit(f"/limits?lang={lang}")
    for experiment in EXPERIMENTS:
        lab.click(f"experiment-{experiment}")
        for region in (".sliders", ".picture", ".results"):
            expect(lab.page.locator(f".board > {region}")).to_be_in_viewport(ratio=1)
        expect(lab.page.get_by_role("alert")).to_have_count(0)


def test_noise_columns_raise_the_books_error_while_the_slider_is_held(visit, book_server):
    lab = visit("/limits?experiment=noise&columns=0", on=book_server)
    expect(lab["conclusion"]).to_contain_text("stays at")
    lab.hold(lab.spot("slider-columns", 0.02), lab.spot("slider-columns", 0.82))
    expect(lab["conclusion"]).to_contain_text("rises from")
    before, after = percents(lab.release())
    assert before < 8 < 40 < after


def test_a_large_k_loses_the_books_rare_class(visit, book_server):
    lab = visit("/limits?experiment=imbalance&keep=10&k=1", on=book_server)
    assert percents(lab)[1] > 40
    lab["slider-k"].fill("25")
    expect(lab["recall-2"]).to_have_text("0/99")
    expect(lab["conclusion"]).to_contain_text("to 0.0%")


def test_the_question_mark_moves_by_keyboard(visit):
    lab = visit("/limits?experiment=units&unit=5000&x=0.6&y=0.5")
    for _ in range(3):
        lab["handle-probe"].press("Shift+ArrowRight")
    expect(lab["prediction"]).to_have_text("Did not like")
    assert float(lab.settle().link["x"]) > 0.7
