"""A script's data as CSV files, and the zip that holds them all."""

import io
import zipfile
from collections.abc import Mapping

import pyarrow.csv

from knn_core.experiments.trial import Trial
from knn_lab.work.cache import cached


@cached  # a long table takes seconds, in which the browser asks again
def data_csv(trial: Trial) -> str:
    """Numbers only, each with the digits that give it back exactly."""
    columns = {f"x{place}": values for place, values in enumerate(trial.data.features.T, start=1)}
    table = pyarrow.table(columns | {"y": trial.data.target, "fold": trial.folds})
    text = io.BytesIO()
    pyarrow.csv.write_csv(table, text)  # ten times quicker than pandas, and lets others run
    return text.getvalue().decode()


def zipped(texts: Mapping[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        for name, text in texts.items():
            files.writestr(name, text)
    return buffer.getvalue()
