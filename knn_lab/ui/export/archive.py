"""A handout's data as CSV files, and the zip that holds them with the script."""

import io
import zipfile
from collections.abc import Iterable, Iterator

import numpy as np
import pyarrow.csv

from knn_core.experiments.trial import Trial
from knn_core.pieces import with_progress
from knn_lab.ui.export.handout import Files, Handout
from knn_lab.work.cache import cached

PIECE_CELLS = 200_000


def data_files(trial: Trial | None, more_files: Files) -> dict[str, Iterable[bytes]]:
    """Each file in pieces, between which other visitors get their turn."""
    files: dict[str, Iterable[bytes]] = {name: [text.encode()] for name, text in more_files}
    return files | ({"data.csv": data_csv(trial)} if trial else {})


def data_csv(trial: Trial) -> Iterator[bytes]:
    """Numbers only, each with the digits that give it back exactly."""
    rows, target, folds = trial.data.features, trial.data.target, np.array(trial.folds)
    step = max(1, PIECE_CELLS // rows.shape[1])
    for start in with_progress(range(0, len(rows), step)):
        part = slice(start, start + step)
        columns = {f"x{place}": values for place, values in enumerate(rows[part].T, start=1)}
        table = pyarrow.table(columns | {"y": target[part], "fold": folds[part]})
        text = io.BytesIO()  # Arrow is ten times quicker than pandas
        pyarrow.csv.write_csv(table, text, pyarrow.csv.WriteOptions(include_header=start == 0))
        yield text.getvalue()


def zipped(handout: Handout) -> bytes:
    buffer = io.BytesIO(zipped_data(handout.trial, handout.more_files))
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("knn.py", handout.script)
    return buffer.getvalue()


@cached  # it is the same at every k, w and p
def zipped_data(trial: Trial | None, more_files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in data_files(trial, more_files).items():
            with archive.open(name, "w") as file:
                file.writelines(pieces)
    return buffer.getvalue()
