"""run.py, with pip and the making of .venv replaced by mocks."""

from unittest.mock import Mock

import pytest

import run


@pytest.fixture
def pip(tmp_path, monkeypatch):
    for name in run.REQUIREMENTS:
        (tmp_path / name).write_text("numpy")
    (tmp_path / ".venv").mkdir()
    monkeypatch.setattr(run, "ROOT", tmp_path)
    monkeypatch.setattr(run, "VENV", tmp_path / ".venv")
    monkeypatch.setattr(run, "PYTHON", tmp_path / ".venv" / "python")
    monkeypatch.setattr(run.venv, "create", lambda *_, **__: run.PYTHON.touch())
    monkeypatch.setattr(run, "run_module", Mock())
    monkeypatch.setattr(run.subprocess, "call", Mock(return_value=0))
    monkeypatch.chdir(tmp_path)
    return run.subprocess.call


def test_it_installs_only_when_the_list_has_changed(pip):
    run.main([])
    run.main(["data", "fetch"])
    run.run_module.assert_called_with("knn_lab", ["data", "fetch"])
    assert pip.call_count == 1
    (run.ROOT / "requirements.txt").write_text("numpy\nscipy")
    run.main([])
    assert pip.call_count == 2


def test_a_failed_install_is_tried_again(pip):
    pip.side_effect = [1, 0]
    with pytest.raises(SystemExit, match="Check the network"):
        run.main([])
    run.main([])
    assert (pip.call_count, run.run_module.call_count) == (2, 1)


def test_the_tests_get_their_tools_and_say_how_to_get_a_browser(pip, monkeypatch, capsys):
    run.main([])
    monkeypatch.setenv("PATH", "")
    run.main(["test", "-x"])
    assert pip.call_args.args[0][-1].endswith("requirements-test.txt")
    assert "apt-get install chromium" in capsys.readouterr().out
    run.run_module.assert_called_with("pytest", ["-x"])
