"""The lines of knn_core/textbook.py, with their comments in the page's language."""

import inspect
import re
from functools import cache
from textwrap import dedent

from knn_core import textbook
from knn_lab.board.i18n import TEXTS, language

COMMENTS = {texts["en"]: texts for key, texts in TEXTS.items() if key.startswith("textbook.")}


def textbook_source(classes: bool) -> str:
    """Complete and runnable: the imports, and the functions that classify or else regress."""
    return re.sub(r"(?<=# ).*", lambda text: COMMENTS[text[0]][language.get()], english(classes))


@cache
def english(classes: bool) -> str:
    source = inspect.getsource(textbook)
    unused = inspect.getsource(textbook.regress if classes else textbook.classify)
    return source.replace(f"\n\n{unused}", "").partition("\n\n")[2]


def lines_of_step(place: int) -> str:
    """From the comment "# 3. ..." to the next such comment, or the end of its function."""
    [lines] = re.findall(
        rf"^    # {place}\..*?(?=^    # \d\.|^$|\Z)", textbook_source(True), re.M | re.S
    )
    return dedent(lines).partition("\n")[2]
