"""`knn-lab data`: install the data files of Machine Learning in Action."""

import argparse
import os
import sys
from functools import partial
from pathlib import Path

from knn_core.commands import launcher
from knn_core.datasets.book_download import BOOK_FILES, ORIGIN, BookFile, download
from knn_core.datasets.book_install import checked_files, install
from knn_core.datasets.folders import data_folder
from knn_core.errors import InputError


def main(argv: list[str]) -> int:
    """`argv` is what follows `knn-lab data`."""
    arguments = parser().parse_args(argv)
    try:
        if arguments.action == "add":
            add(arguments.paths)
        else:
            fetch(arguments.mirror, arguments.timeout)
    except InputError as error:
        language = "zh" if os.environ.get("LANG", "").startswith("zh") else "en"
        print(f"\n{error.translate(language)}", file=sys.stderr)
        return 1
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


def parser() -> argparse.ArgumentParser:
    command = argparse.ArgumentParser(
        prog=f"{launcher()} data",
        description="Install the data files of Machine Learning in Action, chapter 2.",
        epilog=f"They go to {data_folder()}. Set KNN_LAB_DATA to use another folder.",
    )
    actions = command.add_subparsers(dest="action", required=True)
    adding = actions.add_parser("add", help="install files that you already have")
    adding.add_argument(
        "paths",
        metavar="PATH",
        nargs="+",
        type=Path,
        help="datingTestSet.txt, datingTestSet2.txt, digits.zip, trainingDigits, testDigits, "
        "or a folder that holds them",
    )
    fetching = actions.add_parser("fetch", help="download the files and check them")
    fetching.add_argument(
        "--mirror", metavar="URL", default=ORIGIN, help="a web folder that holds the three files"
    )
    fetching.add_argument(
        "--timeout", type=seconds, default=60, help="seconds for each file (default: 60)"
    )
    return command


def seconds(text: str) -> float:
    if not 0 < float(text) <= 86_400:
        raise ValueError(text)
    return float(text)


def add(paths: list[Path]) -> None:
    """Check everything first, so that one bad file changes nothing."""
    files: dict[str, bytes] = {}
    for path in paths:
        try:
            files |= checked_files(path.expanduser())
        except InputError:
            print(f"Cannot add {path}", end="", file=sys.stderr)
            raise
    report(install(files))


def fetch(mirror: str, timeout: float) -> None:
    print(f"Downloading from {mirror}")
    for file in BOOK_FILES:
        content = download(file, mirror, timeout, partial(show_progress, file))
        print()
        report(install({file.name: content}))


def show_progress(file: BookFile, received: int) -> None:
    share = min(received / file.size, 1)
    print(f"\r{file.name}: {share:4.0%} of {file.size / 1000:.0f} kB", end="", flush=True)


def report(paths: list[Path]) -> None:
    for path in paths:
        print(f"Installed {path}")
