"""Every page fits its screen, and axe-core finds no serious fault in our own elements."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from knn_lab.paths import URL_PATHS

LOOKS = [("en", "light"), ("zh", "dark")]


def serious_faults(lab):
    found = Axe().run(lab.page, context=".board").response["violations"]
    return [
        (fault["id"], node["html"], node["failureSummary"])
        for fault in found
        if fault["impact"] in ("serious", "critical")
        for node in fault["nodes"][:2]
    ]


@pytest.mark.parametrize(("lang", "theme"), LOOKS)
@pytest.mark.parametrize("path", URL_PATHS)
def test_axe_finds_no_serious_fault_in_any_tab_or_experiment(visit, path, lang, theme):
    lab = visit(f"{path}?lang={lang}", color_scheme=theme)
    faults = serious_faults(lab)
    switches = lab.page.locator("[data-testid^=tab-], [data-testid^=experiment-]")
    for test_id in switches.evaluate_all("all => all.map(one => one.dataset.testid).reverse()"):
        if lab[test_id].count():
            faults += serious_faults(lab.click(test_id))
    assert faults == []


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("path", ["/", "/dating", "/digits"])
def test_the_main_pages_fit_a_projector(visit, path, lang):
    lab = visit(f"{path}?lang={lang}")
    for test_id in ("slider-k", "slider-weights", "slider-p", *["error-rate"] * (path != "/")):
        expect(lab[test_id]).to_be_in_viewport(ratio=1)
    for part in (".picture", ".answer"):
        expect(lab.page.locator(part).first).to_be_in_viewport(ratio=1)
