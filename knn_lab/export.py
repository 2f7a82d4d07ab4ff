"""A short scikit-learn script, with its data, that repeats what is on screen."""

import io
import math
import zipfile

import numpy as np
import pyarrow.csv

from knn_core.experiments.referee import NEVER_TESTED, SCALER_NAMES, Trial
from knn_lab.cache import cached
from knn_lab.i18n import t
from knn_lab.sliders import W_NAMES

WEIGHT_FUNCTION = """
def weights(distances):
    exact = distances == 0
    with np.errstate(divide="ignore"):
        return np.where(exact.any(axis=1, keepdims=True), exact, 1 / distances**{w:g})

"""

ONE_SPLIT = """\
test = fold == 0
scaler = {scaler}.fit({fitted_on})
model.fit(scaler.transform(X[~test]), y[~test])
queries = scaler.{test_transform}(X[test])
predicted = model.predict(queries)
"""

FOLDS = """\
test = fold >= 0
predicted = cross_val_predict(make_pipeline({scaler}, model), X, y, cv=PredefinedSplit(fold))
"""
FOLD_IMPORTS = """\
from sklearn.model_selection import PredefinedSplit, cross_val_predict
from sklearn.pipeline import make_pipeline
"""

PREPARE = """\
TEXT = {text_columns}  # the columns of X whose numbers stand for words
words = make_pipeline(
    SimpleImputer(strategy="most_frequent", keep_empty_features=True),
    OneHotEncoder(handle_unknown="ignore", sparse_output=False),
)
numbers = make_pipeline(SimpleImputer(strategy="median", keep_empty_features=True), {scaler}())
prepare = make_column_transformer((words, TEXT), remainder=numbers)
"""
PREPARE_IMPORTS = """\
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
"""

ERROR_RATE = """\
wrong = (predicted != y[test]).sum()
print(f"Error rate: {wrong}/{test.sum()} = {wrong / test.sum():.1%}")
"""
TYPICAL_MISS = """\
print(f"Root mean square error: {np.sqrt(np.mean((predicted - y[test]) ** 2)):,.3f}")
"""
NEW_CLASS = """\
print("Distances:", *(f"{distance:.2f}" for distance in model.kneighbors(queries)[0][0]))
print("Prediction:", CLASSES[int(predicted[0])])
"""
NEW_VALUE = """\
print(f"Prediction: {predicted[0]:,.3f}")
"""

SCRIPT = """\
# {about}
from pathlib import Path

import numpy as np
from sklearn.neighbors import {model}
from sklearn.preprocessing import {scaler}
{imports}
{names}
table = np.loadtxt(Path(__file__).with_name("data.csv"), delimiter=",", skiprows=1)
X, (y, fold, knn_lab) = table[:, :-3], table[:, -3:].T
{weight_function}
model = {model}(n_neighbors={k}, weights={weights}, p={p})
{experiment}
{report}
# {why_differ}
differ = ~np.isclose(predicted, knn_lab[test], rtol=1e-9, atol=0)
print(f"Rows that KNN Lab predicts otherwise: {{differ.sum()}}")
"""


def script(trial: Trial, k: int, w: float, p: float) -> str:
    data, scaler = trial.data, SCALER_NAMES[trial.scaling]
    cross_validated = max(trial.folds) > 0
    experiment = (FOLDS if cross_validated else ONE_SPLIT).format(
        scaler="prepare" if trial.needs_preparing else f"{scaler}()",
        fitted_on="X" if trial.mistake == "all" else "X[~test]",
        test_transform="fit_transform" if trial.mistake == "own" else "transform",
    )
    imports = FOLD_IMPORTS if cross_validated else ""
    if trial.needs_preparing:
        imports = "".join(sorted(set((imports + PREPARE_IMPORTS).splitlines(keepends=True))))
        preparing = PREPARE.format(text_columns=list(trial.text_columns), scaler=scaler)
        experiment = preparing + experiment
    reports = (ERROR_RATE, NEW_CLASS) if data.classes else (TYPICAL_MISS, NEW_VALUE)
    return SCRIPT.format(
        about=t("code.script_about"),
        model="KNeighborsClassifier" if data.classes else "KNeighborsRegressor",
        scaler=scaler,
        imports=imports,
        names=names(trial),
        weight_function="" if w in W_NAMES else "\n" + WEIGHT_FUNCTION.format(w=w),
        k=k,
        weights=f'"{W_NAMES[w]}"' if w in W_NAMES else "weights",
        p="np.inf" if math.isinf(p) else f"{p:g}",
        experiment=experiment,
        report=reports[0 if trial.labelled else 1],
        why_differ=t("code.script_why_differ"),
    )


def names(trial: Trial) -> str:
    """Users' names appear only here, as Python literals. The CSV file holds only numbers."""
    data = trial.data
    columns = f"COLUMNS = {list(map(str, data.columns))!r}  # x1, x2, ...\n"
    classes = f"CLASSES = {list(map(str, data.classes))!r}  # y = 0, 1, ...\n"
    return (columns if 0 < len(data.columns) <= 50 else "") + (classes if data.classes else "")


@cached  # a long table takes seconds, in which the browser asks again
def archive(trial: Trial, predicted: tuple[float, ...], source: str) -> bytes:
    """A zip of knn.py and data.csv. `predicted` is our answer for each tested row."""
    folds, ours = np.array(trial.folds), np.full(len(trial.folds), np.nan)
    ours[folds != NEVER_TESTED] = predicted
    columns = {f"x{place}": values for place, values in enumerate(trial.data.features.T, start=1)}
    table = pyarrow.table(columns | {"y": trial.data.target, "fold": folds, "knn_lab": ours})
    text = io.BytesIO()
    pyarrow.csv.write_csv(table, text)  # ten times quicker than pandas, and lets others run
    return zipped({"knn.py": source, "data.csv": text.getvalue().decode()})


def zipped(texts: dict[str, str]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        for name, text in texts.items():
            files.writestr(name, text)
    return buffer.getvalue()
