"""run.py, with pip and the making of .venv replaced by mocks."""

import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from packaging.requirements import Requirement

import run

DONE = Mock(returncode=0, stderr="")
NO_VERSION = "ERROR: No matching distribution found for numpy"


def create(folder, **_):
    shutil.rmtree(folder, ignore_errors=True)
    run.python_in(folder).parent.mkdir(parents=True)
    run.python_in(folder).write_text(run.THIS_PYTHON)


def maker_of(folder):
    return run.python_in(folder).read_text() if folder.exists() else None


@pytest.fixture
def pip(tmp_path, monkeypatch):
    for name in (*run.REQUIREMENTS, run.CONSTRAINTS):
        (tmp_path / name).write_text("numpy")
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run.venv, "create", Mock(side_effect=create))
    monkeypatch.setattr(run, "maker_of", maker_of)
    monkeypatch.setattr(run, "run_module", Mock())
    monkeypatch.setattr(run.subprocess, "run", Mock(return_value=DONE))
    monkeypatch.chdir(tmp_path)
    return run.subprocess.run


@pytest.mark.parametrize("changed", ["requirements.txt", run.CONSTRAINTS])
def test_it_installs_only_when_a_list_has_changed(pip, changed):
    run.main([])
    run.main(["data", "fetch"])
    run.run_module.assert_called_with("knn_lab", ["data", "fetch"])
    assert pip.call_count == 1
    assert f"--constraint={run.ROOT / run.CONSTRAINTS}" in pip.call_args.args[0]
    (run.ROOT / changed).write_text("numpy\nscipy")
    run.main([])
    assert (pip.call_count, run.venv.create.call_count) == (2, 1)


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        (f"WARNING: Retrying (Retry(total=4))\n{NO_VERSION}", "Check the network"),
        (f"WARNING: Retrying (CERTIFICATE_VERIFY_FAILED)\n{NO_VERSION}", "certificate"),
        (NO_VERSION, "no ready-made build for Python 3"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("something new", "what pip says"),
    ],
)
def test_a_failed_install_names_its_cause_and_is_tried_again(pip, said, cause):
    pip.side_effect = [Mock(returncode=1, stderr=said), DONE]
    with pytest.raises(SystemExit, match=cause):
        run.main([])
    run.main([])
    assert (pip.call_count, run.run_module.call_count, run.venv.create.call_count) == (2, 1, 1)


def test_trying_again_with_another_python_rebuilds(pip, monkeypatch):
    pip.side_effect = [Mock(returncode=1, stderr=NO_VERSION), DONE]
    with pytest.raises(SystemExit):
        run.main([])
    monkeypatch.setattr(run, "THIS_PYTHON", "another")
    run.main([])
    assert [call.kwargs["clear"] for call in run.venv.create.call_args_list] == [True, True]


def test_an_environment_is_asked_which_python_it_runs(tmp_path):
    assert run.maker_of(tmp_path) is None
    run.venv.create(tmp_path, symlinks=run.os.name != "nt")
    assert run.maker_of(tmp_path) is None
    run.venv.create(tmp_path, symlinks=run.os.name != "nt", with_pip=True)
    assert run.maker_of(tmp_path) == run.THIS_PYTHON


def test_the_tests_get_their_tools_and_say_how_to_get_a_browser(pip, monkeypatch, capsys):
    run.main([])
    monkeypatch.setenv("PATH", "")
    run.main(["test", "-x"])
    assert pip.call_args.args[0][-1].endswith("requirements-test.txt")
    assert "apt-get install chromium" in capsys.readouterr().out
    run.run_module.assert_called_with("pytest", ["-x"])


@pytest.mark.parametrize(("status", "pins"), [(0, "numpy==9"), (1, "numpy")])
def test_refresh_pins_the_newest_only_if_the_tests_pass(pip, status, pins):
    def pretend(command, **_):
        for word in command:
            if word.startswith("--output-file="):
                Path(word.partition("=")[2]).write_text("numpy==9")
        return Mock(returncode=status if "pytest" in command else 0, stderr="")

    pip.side_effect = pretend
    if status:
        with pytest.raises(SystemExit, match="unchanged"):
            run.main(["refresh"])
    else:
        run.main(["refresh"])
    assert (run.ROOT / run.CONSTRAINTS).read_text() == pins


@pytest.mark.parametrize("system", ["linux", "win32", "darwin"])
@pytest.mark.parametrize("python", run.PYTHONS)
def test_every_requirement_has_one_pin_within_its_range(python, system):
    machine = {"python_version": python, "python_full_version": f"{python}.0"}

    def listed(name):
        lines = (run.ROOT / name).read_text("utf-8").splitlines()
        found = [Requirement(line.partition("#")[0]) for line in lines]
        here = machine | {"sys_platform": system}
        return [one for one in found if not one.marker or one.marker.evaluate(here)]

    pins = listed(run.CONSTRAINTS)
    for wanted in (one for name in run.REQUIREMENTS for one in listed(name)):
        [[pin]] = [one.specifier for one in pins if one.name == wanted.name]
        assert (pin.operator, pin.version in wanted.specifier) == ("==", True), wanted
