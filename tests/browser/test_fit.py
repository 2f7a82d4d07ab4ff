"""Nothing is cut off, in any lesson, experiment, tab or language."""

import pytest

from knn_lab.paths import URL_PATHS

SIZES = [(700, 900), (360, 640), (1024, 768), (1280, 600)]

# A visitor's table can have any number of columns, and the patients' has 14. Only they may scroll.
CUT_OFF = """async () => {
  await new Promise((painted) => requestAnimationFrame(() => requestAnimationFrame(painted)));
  const main = document.querySelector("[data-testid=stMain]");
  const boxes = ".board, .board > *, .card, .scrolls, .tiles, .bars > span, "
    + ".board button:not(.handle), .marks span";
  return [main, ...main.querySelectorAll(boxes)]
    .filter((box) => !(location.pathname === "/your-data" && box.matches(":has(> .data)")))
    .filter((box) => !box.matches(".scrolls:has(th:nth-child(14))"))
    .filter((box) => box.clientWidth && box.scrollWidth > box.clientWidth + 1)
    .map((box) => `${box.tagName}.${box.className} +${box.scrollWidth - box.clientWidth}px: `
      + box.textContent.slice(0, 40));
}"""


def cut_off(lab, where):
    found = []
    for width, height in SIZES:
        lab.page.set_viewport_size({"width": width, "height": height})
        found += [f"{where} at {width}: {box}" for box in lab.page.evaluate(CUT_OFF)]
    return found


def switches(lab, kind):
    buttons = lab.page.locator(f"[data-testid^={kind}-]")
    return buttons.evaluate_all("all => all.map(one => one.dataset.testid)")


@pytest.mark.parametrize("lang", ["en", "zh"])
@pytest.mark.parametrize("path", URL_PATHS)
def test_nothing_is_cut_off(visit, path, lang):
    lab = visit(f"{path}?lang={lang}&w=1")
    found, seen = [], set()
    for experiment in switches(lab, "experiment") or [None]:
        if experiment:
            lab.click(experiment)
        found += cut_off(lab, experiment)
        for tab in [tab for tab in reversed(switches(lab, "tab")) if tab not in seen]:
            seen.add(tab)
            found += cut_off(lab.click(tab), tab)
    assert not found, "\n".join(found)


def test_the_pad_stays_large_in_a_low_window(visit):
    lab = visit("/digits", viewport={"width": 1280, "height": 600})
    assert lab["digit-pad"].bounding_box()["width"] >= 260
