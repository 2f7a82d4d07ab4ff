"""Sets KNN Lab up in .venv, the first time, and runs it. On Windows, type `py` for `python3`.

python3 run.py                        start the app (--help lists the options)
python3 run.py test [PYTEST ARGS]     run the tests
python3 run.py benchmark NAME         run benchmarks/NAME.py
python3 run.py refresh                test the newest libraries, and pin them if they pass
"""

import io
import os
import platform
import shutil
import signal
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
REQUIREMENTS = ["requirements.txt", "requirements-test.txt", "requirements-benchmarks.txt"]
CONSTRAINTS = "constraints.txt"
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
THIS_PYTHON = f"Python {'.'.join(platform.python_version_tuple()[:2])} ({sysconfig.get_platform()})"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"]

NO_BROWSER = r"""The browser tests are skipped unless Chromium, Chrome or Edge is on PATH:
  Debian:   sudo apt-get install chromium fonts-noto-cjk firefox-esr nginx-light
  macOS:    brew install --cask chromium
  Windows:  set PATH=%PATH%;C:\Program Files (x86)\Microsoft\Edge\Application
"""

# What pip says, and what it means. The first match wins: offline, pip also finds no versions.
CAUSES = {
    ("No space left", "not enough space"): "The disk is full. Free 2 GB",
    ("Long Path", "too long"): "This folder's path is too long. Move it nearer the disk's root",
    ("Permission denied", "Access is denied", "WinError 5]", "WinError 32]"): (
        "A file in .venv is locked or read-only. Stop any KNN Lab that is running"
    ),
    ("CERTIFICATE_VERIFY_FAILED",): (
        "The package server's certificate is not trusted. Check the clock and any proxy"
    ),
    ("Retrying (", "ProxyError", "timed out", "ConnectionError", "HTTP error"): (
        "The package server could not be reached. Check the network"
    ),
    ("No matching distribution", "ResolutionImpossible"): (
        f"A library named above has no ready-made build for {THIS_PYTHON} on your package server. "
        f"Choose a 64-bit Python from {PYTHONS[0]} to {PYTHONS[-1]}, or another server"
    ),
}


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("KNN Lab needs Python 3.11 or later: https://www.python.org/downloads/")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a redirected code page may lack a path's letters
    if arguments[:1] == ["test"]:
        install(REQUIREMENTS[:2])
        if not any(map(shutil.which, BROWSERS)):
            print(NO_BROWSER, flush=True)
        os.chdir(ROOT)
        run_module("pytest", arguments[1:])
    elif arguments[:1] == ["benchmark"] and arguments[1:]:
        install(REQUIREMENTS)
        run_module(f"benchmarks.{arguments[1]}", arguments[2:])
    elif arguments == ["refresh"]:
        refresh()
    else:
        install(REQUIREMENTS[:1])
        run_module("knn_lab", arguments)


def python_in(folder: Path) -> Path:
    return folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(names: list[str]) -> None:
    """.venv keeps a copy of each list that it has installed, so a later start needs no network."""
    if python_in(VENV).exists() and all(map(is_installed, names)):
        return
    if maker_of(VENV) != THIS_PYTHON:
        print(f"Setting up {VENV}. This takes a few minutes, once.", flush=True)
        create(VENV)
    pip_install(VENV, *pinned(names, ROOT / CONSTRAINTS))
    for name in names:
        (VENV / name).write_bytes(wanted(name))


def maker_of(folder: Path) -> str | None:
    """Which Python an environment runs, or None if it or its pip does not work."""
    ask = [str(python_in(folder)), "-c", "import pip, run; print(run.THIS_PYTHON)"]
    try:
        return subprocess.check_output(ask, cwd=ROOT, stderr=subprocess.DEVNULL, text=True).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def wanted(name: str) -> bytes:
    return (ROOT / name).read_bytes() + (ROOT / CONSTRAINTS).read_bytes()


def is_installed(name: str) -> bool:
    return (VENV / name).exists() and (VENV / name).read_bytes() == wanted(name)


def pinned(names: list[str], constraints: Path) -> list[str]:
    return [f"--constraint={constraints}", *(f"--requirement={ROOT / name}" for name in names)]


def create(folder: Path) -> None:
    if Path(sys.prefix).resolve() == folder.resolve():
        sys.exit(f"{folder} must be rebuilt, but is in use. Type `deactivate` and run this again.")
    try:
        venv.create(folder, clear=True, symlinks=os.name != "nt", with_pip=True)
    except OSError as error:
        sys.exit(f"{folder} could not be made: {error}")
    except subprocess.CalledProcessError:
        sys.exit("This Python cannot set up pip. On Debian: sudo apt-get install python3-venv")


def pip_install(folder: Path, *arguments: str) -> None:
    """Ready-made builds only, so that no compiler is needed."""
    command = [str(python_in(folder)), "-m", "pip", "install", "--disable-pip-version-check"]
    command += ["--only-binary=:all:", *arguments]
    done = subprocess.run(command, stderr=subprocess.PIPE, text=True, errors="replace")
    print(done.stderr, end="", file=sys.stderr)
    if done.returncode:
        causes = (text for signs, text in CAUSES.items() if any(s in done.stderr for s in signs))
        cause = next(causes, "See what pip says above")
        sys.exit(f"The libraries could not be installed. {cause}, then run this again.")


def refresh() -> None:
    """Everything happens in a scratch environment, so a failure changes nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, newest = Path(scratch, "venv"), Path(scratch, CONSTRAINTS)
        python = str(python_in(folder))
        create(folder)
        pip_install(folder, "uv")
        resolve = [python, "-m", "uv", "pip", "compile", "--quiet", "--only-binary=:all:"]
        # `fewest` gives every Python the versions that are tested here, wherever it can.
        universal = ["--universal", "--fork-strategy=fewest", f"--python-version={PYTHONS[0]}"]
        plain = ["--no-header", "--no-annotate", f"--output-file={newest}"]
        check([*resolve, *universal, *plain, *REQUIREMENTS], "The requirements conflict")
        for version in PYTHONS:
            for system in ("x86_64-manylinux_2_39", "windows", "macos"):
                target = [f"--python-version={version}", f"--python-platform={system}"]
                files = [f"--constraint={newest}", *REQUIREMENTS[:2]]
                check([*resolve, *target, *files], f"A wheel is missing for {system}, {version}")
        pip_install(folder, *pinned(REQUIREMENTS[:2], newest))
        check([python, "-m", "pytest"], "The tests fail on the newest versions", quiet=False)
        shutil.copyfile(newest, ROOT / CONSTRAINTS)
    print(f"The tests pass, and {CONSTRAINTS} now pins these versions.")


def check(command: list[str], failure: str, quiet: bool = True) -> None:
    systems = {"MACOSX_DEPLOYMENT_TARGET": "14.0"}  # the oldest macOS that uv looks for wheels for
    output = subprocess.DEVNULL if quiet else None
    if subprocess.run(command, cwd=ROOT, env=os.environ | systems, stdout=output).returncode:
        sys.exit(f"{failure}, so {CONSTRAINTS} is unchanged.")


def run_module(module: str, arguments: list[str]) -> None:
    """The working folder stays the user's, so that `data add PATH` finds a relative path."""
    os.environ["PYTHONPATH"] = str(ROOT)
    os.environ.setdefault("PYTHONIOENCODING", ":replace")  # keep the code page, and never crash
    command = [str(python_in(VENV)), "-P", "-m", module, *arguments]
    if os.name == "nt":  # where exec would give the prompt back at once
        signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the app to handle
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)


if __name__ == "__main__":
    main(sys.argv[1:])
