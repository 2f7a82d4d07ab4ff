import doctest
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def packages_loaded_by(code):
    script = f"import sys\n{code}\nprint(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return set(run.stdout.split())


def test_no_module_of_the_library_imports_the_interface():
    files = (file.relative_to(ROOT) for file in (ROOT / "knn_core").rglob("*.py"))
    modules = [".".join(file.with_suffix("").parts).removesuffix(".__init__") for file in files]
    loaded = packages_loaded_by("import " + ", ".join(modules))
    assert "knn_core.estimators.classifier" in loaded
    assert not loaded & {"streamlit", "plotly", "knn_lab"}


def test_the_steps_load_without_scikit_learn():
    code = "from knn_core import InputError, decision_map, explanation, validation"
    assert "sklearn" not in packages_loaded_by(code)


def test_the_examples_in_the_manual():
    results = doctest.testfile(str(ROOT / "docs" / "library.md"), False, encoding="utf-8")
    assert results.attempted > 0
    assert results.failed == 0
