"""Where the app's files are, in a clone and in an installed wheel."""

from pathlib import Path

PACKAGE = Path(__file__).parent
ROOT = PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent
APP = ROOT / "app.py"
PAGES = ROOT / "pages"
SHELL = PACKAGE / "server" / "shell.py"
ICON = PACKAGE / "icon.svg"

# In the order of the menu. Each has a file in pages/ and locales/, and a lab one in tasks/.
LESSONS = [
    "learn",
    "movies",
    "dating",
    "digits",
    "choosing_k",
    "limits",
    "regression",
    "search",
    "your_data",
    "class",
]
LABS = [name for name in LESSONS if name not in ("learn", "class")]


def url_path(lesson: str) -> str:
    return "" if lesson == "movies" else lesson.replace("_", "-")


URL_PATHS = [f"/{url_path(lesson)}" for lesson in LESSONS]
