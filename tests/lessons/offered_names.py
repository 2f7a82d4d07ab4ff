"""The last table of docs/your-own-course.md. Run this module to print it."""

from knn_lab.course.stage import keyed
from knn_lab.paths import LABS
from tests.lessons.browserless import Tab
from tests.lessons.reading import walk

LEFT_OUT = ("k", "w", "p", "experiment", "source", "photo")


def views(lesson):
    board = Tab().open(lesson)
    nodes = [node for node in walk(board, board.top) if isinstance(node, dict)]
    links = [node["attributes"].get("click", {}).get("set", {}) for node in nodes]
    return [f"experiment={link['experiment']}" for link in links if "experiment" in link] or [""]


def names(lesson, link):
    """Parts, controls and facts."""
    board = Tab().open(lesson, link)
    controls = [node["key"] for node in keyed([board.top, board.sliders, board.controls])]
    return [*board.parts], [key for key in controls if key not in LEFT_OUT], [*board.facts]


if __name__ == "__main__":
    print("| View | Parts | Controls | Facts |\n| --- | --- | --- | --- |")
    for lesson in LABS:
        for link in views(lesson):
            cells = [[f"{lesson}?{link}".rstrip("?")], *names(lesson, link)]
            print("|", " | ".join(" ".join(f"`{name}`" for name in cell) for cell in cells), "|")
