import pytest
from playwright.sync_api import expect


def computed(lab):
    return int(lab.text("headline").split()[0])


@pytest.mark.parametrize("lang", ["en", "zh"])
def test_every_experiment_fits_a_projector(visit, lang):
    lab = visit(f"/search?lang={lang}")
    for experiment in ("tree", "rows", "dimensions", "leaf_size"):
        lab.click(f"experiment-{experiment}")
        for region in (".sliders", ".controls", ".picture", ".results"):
            expect(lab.page.locator(f".board > {region}")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("tree", ["kd_tree", "ball_tree"])
def test_each_level_doubles_the_nodes_and_redraws_them(visit, tree):
    lab, pictures = visit(f"/search?tree={tree}"), set()
    for level in range(4):
        lab["slider-level"].fill(str(level))
        expect(lab["conclusion"]).to_contain_text(f"of {2**level}.")
        pictures.add(lab.page.locator(".picture canvas").evaluate("canvas => canvas.toDataURL()"))
    assert len(pictures) == 4


def test_a_larger_k_costs_more_distances(visit):
    lab = visit("/search?k=1")
    few = computed(lab)
    lab["slider-k"].fill("50")
    lab.shows(k=50)
    assert few < 50 < computed(lab) < 400


def test_a_race_follows_its_sliders(visit):
    lab = visit("/search?experiment=dimensions&rows=1000")
    expect(lab["automatic"]).to_contain_text("k-d tree")
    lab["slider-dimensions"].press("End")
    expect(lab["automatic"]).to_contain_text("Brute force")
    lab["slider-k"].fill("12")
    expect(lab.page.locator(".picture")).to_contain_text("k = 12")
    expect(lab["agreement"]).to_contain_text("same distances")
