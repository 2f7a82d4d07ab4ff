"""Every sum on screen is typed into a calculator, and must give the figure beside it."""

import math
import re
from decimal import Decimal

import numpy as np
import pytest

from knn_lab.ui.views.sums import written_distance, written_mean
from knn_lab.ui.views.values import value_text
from tests.lessons.reading import at_k, everything, text, walk

KEYS = {"×": "*", "÷": "/", "−": "-", "²": "**2", "^": "**", "√": "sqrt"}


def typed(board, node):
    """A node's text, with superscripts as powers."""
    node = at_k(board, node)
    if isinstance(node, list | tuple):
        return "".join(typed(board, child) for child in node)
    if isinstance(node, dict):
        inner = typed(board, node["children"])
        return f"^({inner})" if node["tag"] == "sup" else inner
    return str(node or "")


def calculate(written):
    written = re.sub(r"\[.*?\]|(?<=\d),(?=\d)", "", written)
    written = re.sub(r"\|(.*?)\|", r"abs(\1)", written).translate(str.maketrans(KEYS))
    return eval(written, {"sqrt": math.sqrt, "max": lambda *gaps: max(gaps)})


def assert_gives(written, figure):
    shown = Decimal(figure.replace(",", ""))
    half_a_digit = 0.5 * 10.0 ** shown.as_tuple().exponent
    slack = 1e-13 * abs(float(shown))
    assert abs(calculate(written) - float(shown)) <= half_a_digit + slack, (written, figure)


def check_page(board):
    """Gives the number of sums that were checked."""
    elements = [node for node in everything(board) if isinstance(node, dict)]
    sums = [typed(board, e) for e in elements if e["attributes"].get("class") == "formula"]
    for formula in sums:
        written, _, figure = formula.split(": ")[-1].partition(" = ")
        if figure or "÷" in written:
            assert_gives(written, figure or text(board, "prediction"))
    for element in elements:
        if element["attributes"].get("aria-label") == "Nearest neighbours":
            rows = [n for n in walk(board, element) if isinstance(n, dict) and n["tag"] == "tr"]
            ends = [[typed(board, cell) for cell in row["children"][0][-2:]] for row in rows[1:]]
            for distance, weight in ends if ends[0][0] != "0" else []:
                if weight != "–":
                    assert_gives(f"1/{distance}^{board.w}", weight)
    return len(sums)


def test_small_weights_get_the_digits_they_need(run):
    board = run("regression", "x=10&w=4")
    assert text(board, "prediction") == "7.106"
    assert check_page(board) == 1
    rows = [n for n in walk(board, board.more) if isinstance(n, dict) and n["tag"] == "tr"][1:]
    *_, values, _, weights = zip(
        *([typed(board, c) for c in r["children"][0]] for r in rows), strict=True
    )
    products = " + ".join(map("{} × {}".format, weights, values))
    assert_gives(f"({products}) ÷ ({' + '.join(weights)})", "7.106")


PAGES = [
    ("regression", "", {"x": 10}),
    ("regression", "experiment=table", {"patient": 80}),
    ("regression", "experiment=table&scaling=none", {"patient": 80}),
    ("movies", "", {"x": 999, "y": 999}),
    ("movies", "data=generated", {"x": 130, "y": 130}),
    ("dating", "", {"miles": 1e6, "gaming": 100, "ice_cream": 2}),
    ("dating", "mistake=own&scaling=zscore", {"miles": 9e4, "gaming": 20}),
]


@pytest.mark.parametrize(("lesson", "query", "highest"), PAGES)
def test_the_sums_on_a_page_work(run, lesson, query, highest):
    random = np.random.default_rng(0)
    for w, p in [(0, 2), (4, 1), (0.1, 10), (1, "inf"), (2.5, 1.1), (4, 2)]:
        shares = random.choice([0, 1, *random.random(3)], len(highest))
        place = {
            key: share * high for (key, high), share in zip(highest.items(), shares, strict=True)
        }
        if "patient" in place:
            place["patient"] = 1 + int(place["patient"])
        link = "&".join(f"{key}={value}" for key, value in place.items())
        board = run(lesson, f"{query}&{link}&w={w}&p={p}")
        assert board.link.refused == {}
        for k in {*board.ks[:9], board.ks[-1]}:
            board.k = k
            assert check_page(board) > 0


@pytest.mark.parametrize("size", [1e-9, 1e-3, 1, 1e4, 1e9])
def test_sums_work_on_users_numbers_of_any_size_and_sign(size):
    random = np.random.default_rng(1)
    for count in range(1, 30):
        values, weights = size * random.normal(size=count), random.random(count) ** -4
        mean = np.average(values, weights=weights)
        assert_gives(written_mean(values, weights, mean, value_text), value_text(mean))
        a, b = 1e3 * size + size * random.normal(size=(2, 3))
        units = size * random.random(3)
        distance = np.linalg.norm((a - b) / units, 3)
        assert_gives(*typed(None, written_distance(a, b, distance, 3, units)).split(" = "))
