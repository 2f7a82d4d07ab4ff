"""The `knn-lab` command."""

import argparse
import sys

from knn_core.commands import launcher
from knn_lab import __version__
from knn_lab.paths import APP
from knn_lab.server import laptop


def main() -> int:
    laptop.write_any_text()
    arguments = sys.argv[1:]
    if arguments[:1] == ["data"]:
        from knn_lab.server import (
            data_command,  # each branch imports only what it needs, to start sooner
        )

        return data_command.main(arguments[1:])
    command = streamlit_command(arguments)
    from streamlit.web import cli

    return cli.main(command, prog_name="streamlit")


def streamlit_command(arguments: list[str]) -> list[str]:
    parser = argparse.ArgumentParser(
        prog=launcher(),
        usage="%(prog)s [--classroom] [--server.port PORT ...]\n"
        "       %(prog)s data {add,fetch} ...",
        description="Start KNN Lab, or install the book's data files (%(prog)s data --help).",
        epilog="Streamlit's own --server.* and --browser.* flags are passed on.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"KNN Lab {__version__}")
    parser.add_argument(
        "--classroom",
        action="store_true",
        help="open the app to the local network, and show its address and a QR code",
    )
    options, flags = parser.parse_known_args(arguments)
    if flags and not flags[0].startswith("--"):
        parser.error(f"unknown command: {flags[0]}")
    if options.classroom:  # the last of two flags wins, so the user's own go last
        return [
            "run",
            str(APP),
            "--server.address",
            "0.0.0.0",
            *flags,
            "--",
            "--classroom",
        ]
    return ["run", str(APP), *flags]
