"""The lessons by name. Each file in pages/ ends by handing its function to `show`."""

import runpy

from knn_lab.board.respond import Lesson
from knn_lab.paths import PAGES

shown: dict[str, Lesson] = {}


def show(name: str, lesson: Lesson) -> None:
    """Streamlit runs the file again for each visit. Results are cached by the first function."""
    shown.setdefault(name, lesson)


def named(name: str) -> Lesson:
    if name not in shown:
        runpy.run_path(str(PAGES / f"{name}.py"), run_name=f"pages.{name}")
    return shown[name]
