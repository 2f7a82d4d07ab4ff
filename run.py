"""Sets KNN Lab up in .venv, the first time, and runs it. On Windows, type `py` for `python`.

python run.py                     start the app (--help lists the options)
python run.py test [PYTEST ARGS]  run the tests
python run.py benchmark NAME      run benchmarks/NAME.py
"""

import os
import shutil
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
REQUIREMENTS = ["requirements.txt", "requirements-test.txt", "requirements-benchmarks.txt"]
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]

NO_BROWSER = r"""The browser tests are skipped unless Chromium, Chrome or Edge is on PATH:
  Debian:   sudo apt-get install chromium fonts-noto-cjk firefox-esr nginx-light
  macOS:    brew install --cask chromium
  Windows:  set PATH=%PATH%;C:\Program Files (x86)\Microsoft\Edge\Application
"""


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("KNN Lab needs Python 3.11 or later: https://www.python.org/downloads/")
    if arguments[:1] == ["test"]:
        install(REQUIREMENTS[:2])
        if not any(map(shutil.which, BROWSERS)):
            print(NO_BROWSER, flush=True)
        os.chdir(ROOT)
        run_module("pytest", arguments[1:])
    elif arguments[:1] == ["benchmark"] and arguments[1:]:
        install(REQUIREMENTS)
        run_module(f"benchmarks.{arguments[1]}", arguments[2:])
    else:
        install(REQUIREMENTS[:1])
        run_module("knn_lab", arguments)


def install(names: list[str]) -> None:
    """.venv keeps a copy of each list that it has installed, so a later start needs no network."""
    if not PYTHON.exists() or not (VENV / REQUIREMENTS[0]).exists():
        print(f"Setting up {VENV}. This takes a few minutes, once.", flush=True)
        venv.create(VENV, clear=not PYTHON.exists(), symlinks=os.name != "nt", with_pip=True)
    if all(map(is_installed, names)):
        return
    lists = [f"--requirement={ROOT / name}" for name in names]
    if subprocess.call([PYTHON, "-m", "pip", "install", "--disable-pip-version-check", *lists]):
        sys.exit("The libraries could not be installed. Check the network, then run this again.")
    for name in names:
        shutil.copyfile(ROOT / name, VENV / name)


def is_installed(name: str) -> bool:
    return (VENV / name).exists() and (VENV / name).read_bytes() == (ROOT / name).read_bytes()


def run_module(module: str, arguments: list[str]) -> None:
    """The working folder stays the user's, so that `data add PATH` finds a relative path."""
    os.environ["PYTHONPATH"] = str(ROOT)
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if os.name == "nt":  # where exec would give the prompt back at once
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the app to handle
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
