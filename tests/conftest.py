import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")

REFERENCE = Path(os.environ.get("KNN_LAB_REFERENCE", Path(__file__).parents[2] / "shared"))


@pytest.fixture(scope="session")
def public_data():
    """The folder of public data that may not be committed."""
    if not (REFERENCE / "data").is_dir():
        pytest.skip("public reference data is absent: set KNN_LAB_REFERENCE to its folder")
    return REFERENCE / "data"


@pytest.fixture(autouse=True)
def data_folder(tmp_path, monkeypatch):
    """An empty data folder, so that no test sees or changes the user's own."""
    folder = tmp_path / "knn-lab-data"
    monkeypatch.setenv("KNN_LAB_DATA", str(folder))
    return folder
