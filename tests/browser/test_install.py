"""The app as it is installed outside the clone. Only the libraries are this environment's."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.programs import need
from tests.browser.server import ROOT, running_app

INSTALL = ("pip", "install", "--no-deps", "--no-build-isolation", "--no-index", "--target")


def python(*arguments, **options):
    return subprocess.check_output([sys.executable, "-m", *arguments], encoding="utf-8", **options)


def wheel(folder):
    python("build", "--no-isolation", "--outdir", folder, ROOT)  # by way of the sdist
    return next(folder.glob("*.whl"))


def git_url(_):
    need("git", "git")
    if not (ROOT / ".git").exists():
        pytest.skip("this copy is not a git clone")
    return f"git+{ROOT.as_uri()}"


def settings_of(app_file, cwd):
    """What Streamlit settles on for this file when no flag is given. No server starts."""
    show = (
        "from streamlit import config; import sys; config._main_script_path = sys.argv[1];"
        "config.get_config_options(force_reparse=True);"
        "print(*map(config.get_option, ['server.address', 'browser.gatherUsageStats']))"
    )
    return subprocess.check_output([sys.executable, "-c", show, app_file], cwd=cwd).split()


def test_a_clones_safe_defaults_hold_from_any_folder(tmp_path):
    assert settings_of(ROOT / "app.py", tmp_path) == [b"127.0.0.1", b"False"]


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_teaches(visit, tmp_path, monkeypatch, data_folder, source):
    target = tmp_path / "installed"
    python(*INSTALL, target, source(tmp_path))
    folders = {path.name for path in target.iterdir() if path.suffix != ".dist-info"}
    assert folders == {"bin", "knn_core", "knn_lab"}
    assert settings_of(target / "knn_lab/_app/app.py", tmp_path) == [b"127.0.0.1", b"False"]

    monkeypatch.setenv("PYTHONPATH", str(target))
    with running_app(data_folder, command=[target / "bin" / "knn-lab"], cwd=tmp_path) as app:
        lab = visit("/", on=app)
        expect(lab["prediction"]).to_have_text("Action")
        expect(lab.open("/dating")["prediction"]).to_have_text("Liked a lot")
        assert lab.open("/digits?example=0").text("prediction").isdigit()
