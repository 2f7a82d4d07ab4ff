"""A map agrees with the verdicts beside it, or says why it cannot show them."""

import pytest

from tests.lessons.reading import everything, text, walk


@pytest.mark.parametrize("tab", ["flips", "mistakes"])
@pytest.mark.parametrize("scaling", ["minmax", "zscore"])
def test_a_row_shown_on_the_map_keeps_its_verdict(run, tab, scaling):
    query = f"k=1&mistake=own&scaling={scaling}&tab={tab}"
    board = run("dating", query)
    rows = [n for n in everything(board) if isinstance(n, dict) and n["tag"] == "tr"]
    checked = 0
    for row in rows:
        first, *_, verdict = walk(board, row)
        for node in walk(board, first):
            if isinstance(node, dict) and node["tag"] == "button":
                person = "&".join(map("=".join, node["attributes"]["click"]["set"].items()))
                assert text(run("dating", f"{query}&{person}"), "prediction") == verdict
                checked += 1
    assert checked


@pytest.mark.parametrize("query", ["experiment=noise&columns=200", "experiment=imbalance&keep=5"])
def test_a_slice_that_lacks_a_predicted_class_says_why(run, query):
    board, reasons = run("limits", query), []
    for k in board.ks:
        board.k = k
        reasons.append(text(board, "absent-classes"))
    assert any("off this slice" in reason for reason in reasons)


def test_a_map_with_every_class_says_nothing(run):
    assert text(run("limits", "experiment=labels"), "absent-classes") == ""
