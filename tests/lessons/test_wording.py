import re
from string import Formatter

import pytest

from knn_core.errors import messages
from knn_lab.board.i18n import LANGUAGES, TEXTS, number
from knn_lab.paths import PACKAGE, PAGES


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_text_is_in_both_languages_with_the_same_values():
    for key, wordings in (TEXTS | messages()).items():
        assert set(wordings) == set(LANGUAGES), key
        # Chinese counts "samples" whatever the rows are.
        assert fields(wordings["en"]) - {"things"} == fields(wordings["zh"]) - {"things"}, key


def test_every_key_that_the_code_names_exists():
    sources = [path.read_text("utf-8") for root in (PACKAGE, PAGES) for path in root.rglob("*.py")]
    named = set(re.findall(r'\bt\(\s*"(\w+\.\w+)"', "".join(sources)))
    assert len(named) > 100
    assert named - set(TEXTS) == set()


@pytest.mark.parametrize(
    ("value", "text"),
    [(16.5529, "16.55"), (24000.0, "24,000"), (0.03671, "0.0367"), (-0.0, "0"), (1e300, "1e+300")],
)
def test_numbers(value, text):
    assert number(value) == text
