"""A map's outlines are smooth, and still true to its cells."""

import numpy as np
import pytest

from knn_lab.paths import PACKAGE

SOURCE = (PACKAGE / "widgets" / "regions.js").read_text(encoding="utf-8")
OUTLINES = """async ([source, cells, columns]) => {
  const { smoothOutlines } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const { loops, x, y } = smoothOutlines(cells, columns);
  const pen = document.createElement("canvas").getContext("2d");
  return [...loops].map(([label, all]) => {
    const corners = all.map((loop) => loop.map((corner) => [x(corner), y(corner)]));
    const path = new Path2D(corners.map((loop) => `M${loop.join("L")}Z`).join(""));
    const holds = (_, i) => pen.isPointInPath(path, i % columns + 0.5, ~~(i / columns) + 0.5);
    return { label, corners: corners.flat(), inside: cells.map(holds) };
  });
}"""


def outlines(chromium, cells):
    with chromium.new_page() as page:
        return page.evaluate(OUTLINES, [SOURCE, cells.ravel().tolist(), cells.shape[1]])


def test_the_centre_of_every_cell_keeps_its_class(chromium):
    cells = np.random.default_rng(0).choice([0, 1, 2, 255], (30, 40), p=[0.6, 0.25, 0.1, 0.05])
    inside = {region["label"]: region["inside"] for region in outlines(chromium, cells)}
    assert inside == {label: (cells.ravel() == label).tolist() for label in (0, 1, 2, 255)}


@pytest.mark.parametrize("slope", [0.17, 0.77])
def test_a_straight_boundary_has_no_stairs(chromium, slope):
    ys, xs = np.mgrid[:60, :60] + 0.5
    x, y = np.array(outlines(chromium, (ys > 5 + slope * xs).astype(int))[0]["corners"]).T
    away_from_frame = (x > 8) & (x < 52) & (y > 0)
    assert np.abs(y - 5 - slope * x)[away_from_frame].max() < 0.2  # stairs stray by half a cell
