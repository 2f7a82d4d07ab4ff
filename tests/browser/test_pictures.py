"""Pictures save as sharp PNGs, with their legends and the settings on screen."""

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from knn_lab.ui.plots import CLASS_COLORS

NOTE_WORDS = """() => {
  const write = CanvasRenderingContext2D.prototype.fillText;
  window.written = [];
  CanvasRenderingContext2D.prototype.fillText = function (...all) {
    written.push(all[0]);
    write.apply(this, all);
  };
}"""


def saved(lab, place=0):
    """The downloaded picture, and the words that were drawn meanwhile."""
    lab.page.evaluate(NOTE_WORDS)
    lab["save-picture"].click()
    with lab.page.expect_download() as download:
        lab.page.locator("dialog[open] a").nth(place).click()
    assert download.value.suggested_filename.endswith(".png")
    expect(lab.page.locator("dialog img[src^='data:image/png']").first).to_be_visible()
    return Image.open(download.value.path()), " ".join(lab.page.evaluate("written"))


def has_color(picture, color):
    gaps = np.abs(np.asarray(picture.convert("RGB"), int) - ImageColor.getrgb(color))
    return (gaps.max(axis=2) < 30).sum() > 100


def test_a_plot_is_saved_with_its_legend_and_the_browsers_own_k(visit):
    lab = visit("/dating?k=5&scaling=zscore")
    lab["slider-k"].fill("17")
    lab.shows(k=17)
    picture, words = saved(lab)
    assert picture.width >= 3 * lab.page.locator(".picture > .plot").bounding_box()["width"]
    assert all(has_color(picture, color) for color in CLASS_COLORS[:3])
    assert "k = 17" in words and "Z-score" in words
    assert all(word in words for word in lab.page.inner_text(".picture > .legend").split())


@pytest.mark.parametrize("path", ["/dating?tab=3d", "/dating?tab=mistakes"])
def test_pictures_in_a_tab_are_offered_too(visit, path):
    lab = visit(path)
    expect(lab.page.locator(".more :is(.js-plotly-plot .legend, .matrix)").first).to_be_visible()
    picture, _ = saved(lab, 2)
    assert has_color(picture, CLASS_COLORS[1])


def test_saving_digits_on_a_phone_leaves_the_pad_as_it_was(visit):
    lab = visit("/digits?example=3&lang=zh", phone=True)
    pad = "canvas => [canvas.toDataURL(), devicePixelRatio]"
    before = lab["digit-pad"].evaluate(pad)
    assert lab["save-picture"].bounding_box()["height"] >= 44
    assert "原始像素" in saved(lab)[1]
    assert lab["digit-pad"].evaluate(pad) == before


def test_nothing_is_offered_while_a_question_is_open(visit):
    lab = visit("/dating?task=scaling")
    expect(lab["save-picture"]).to_have_count(0)
    lab["guess"].first.click()
    expect(lab["save-picture"]).to_be_visible()
