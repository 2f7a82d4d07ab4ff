"""Code that works out the page's figure by the page's rules, and then with scikit-learn."""

import math
from dataclasses import dataclass

from knn_core.experiments.trial import Trial
from knn_core.vote import TieBreak
from knn_lab.board.i18n import t
from knn_lab.ui.export.handout import Piece, translated
from knn_lab.ui.export.names import name_lists, named_table
from knn_lab.ui.export.textbook import textbook_source
from knn_lab.ui.sliders import W_NAMES

# The arithmetic is `knn_core.scaling`'s to the last bit, which decides between equal distances.
SCALES = {
    "none": """\
    origin, unit = np.zeros(rows.shape[1]), np.ones(rows.shape[1])
""",
    "minmax": """\
    origin, unit = rows.min(axis=0), np.ptp(rows, axis=0)
    unit[unit == 0] = 1
""",
    "zscore": """\
    origin, span = rows.mean(axis=0), np.ptp(rows, axis=0)
    unit = ((rows - rows.min(axis=0)) / np.where(span > 0, span, 1)).std(axis=0) * span
    unit[span == 0] = 1
""",
}
SCALER = """\
def fit_scaler(rows):
    # {scale}
{origin_and_unit}\
    return lambda new: (new - origin) / unit
"""
PREPARER = """\
def fit_scaler(rows):
    # {encode}
    fills, axes = [], []
    for column, values in enumerate(rows.T):
        known = values[~np.isnan(values)] if (~np.isnan(values)).any() else np.zeros(1)
        if column in {text_columns}:
            words, counts = np.unique(known, return_counts=True)
            fills.append(words[counts.argmax()])
            axes += [(column, word) for word in words]
        else:
            fills.append(np.median(known))
            axes.append((column, None))

    def encode(new):
        new = np.where(np.isnan(new), fills, new)
        columns = [new[:, i] if word is None else new[:, i] == word for i, word in axes]
        return np.column_stack(columns).astype(float)

    # {scale}
    rows = encode(rows)
{origin_and_unit}\
    is_word = [word is not None for _, word in axes]
    origin[is_word], unit[is_word] = 0, 1
    return lambda new: (encode(new) - origin) / unit
"""
PREPARING = {
    "none": """\
    scale = fit_scaler(known)
    return scale(known), scale(asked)
""",
    "own": """\
    # {mistake}
    return fit_scaler(known)(known), fit_scaler(asked)(asked)
""",
    "all": """\
    # {mistake}
    scale = fit_scaler(X)
    return scale(known), scale(asked)
""",
}

# With the textbook, these two are all that `referee.py` runs. No user's text is in them.
METHOD = """\
{scaler}

def prepare(known, asked):
{preparing}

def by_textbook(known, answers, asked):
    train, queries = prepare(known, asked)
    return np.array([{call} for query in queries])


K, P, W = {k}, {p}, {w:g}
"""
LIBRARY = """\
from sklearn.neighbors import {model}

model = {model}(n_neighbors=K, p=P, weights={weights})


def by_scikit_learn(known, answers, asked):
    train, queries = prepare(known, asked)
    return model.fit(train, answers).predict(queries)
"""
OTHER_WEIGHTS = "lambda table: np.array([weigh(row, W) for row in table])"

DATA = """\
import numpy as np

{names}table = np.loadtxt(data_file("data.csv"), delimiter=",", skiprows=1)
X, y, fold = table[:, :-2], table[:, -2], table[:, -1]
"""
RESULT = """\
predicted, theirs = np.zeros((2, len(y)))
for number in np.unique(fold[fold >= 0]):
    test = fold == number
    predicted[test] = by_textbook(X[~test], y[~test], X[test])
    theirs[test] = by_scikit_learn(X[~test], y[~test], X[test])
test = fold >= 0

{report}
# {why_differ}
differ = ~np.isclose(theirs, predicted, rtol=1e-9, atol=0)
print("Rows that scikit-learn predicts otherwise:", differ.sum())
"""
ERROR_RATE = """\
for name, said in [("Error rate", predicted), ("Error rate by scikit-learn", theirs)]:
    wrong = (said != y)[test].sum()
    print(f"{name}: {wrong}/{test.sum()} = {wrong / test.sum():.1%}")
"""
TYPICAL_MISS = """\
for name, said in [("Root mean square error", predicted), ("By scikit-learn", theirs)]:
    print(f"{name}: {np.sqrt(np.mean((said - y)[test] ** 2)):,.3f}")
"""
NEW_CLASS = """\
print("Distances:", *(f"{d:.2f}" for d in k_nearest(X[:-1], X[-1], K, P)[1]))
print("Prediction:", CLASSES[int(predicted[-1])])
"""
NEW_VALUE = """\
print(f"Prediction: {predicted[-1]:,.3f}")
"""


@dataclass(frozen=True)
class Settings:
    k: int
    w: float
    p: float
    tie: TieBreak = "first"


def pieces(trial: Trial, settings: Settings, ending: str = "") -> tuple[Piece, ...]:
    reports = (ERROR_RATE, NEW_CLASS) if trial.data.classes else (TYPICAL_MISS, NEW_VALUE)
    report = reports[0 if trial.labelled else 1]
    result = RESULT.format(report=report, why_differ=t("code.script_why_differ"))
    return (
        Piece("data", DATA.format(names=name_lists(trial.data))),
        Piece("table", named_table(trial.data, trial.labelled), in_script=False),
        *method(trial, settings),
        Piece("result", translated(result + ending)),
    )


def method(trial: Trial, settings: Settings) -> tuple[Piece, ...]:
    """Defines `by_textbook` and `by_scikit_learn`. The mistake "all" needs the whole table as X."""
    classes = bool(trial.data.classes)
    arguments = "train, answers, query, K, P, W"
    ours = METHOD.format(
        scaler=(PREPARER if trial.needs_preparing else SCALER).format(
            encode=t("code.script_encode"),
            scale=t(f"code.script_scale_{trial.scaling}"),
            text_columns=list(trial.text_columns),
            origin_and_unit=SCALES[trial.scaling],
        ),
        preparing=PREPARING[trial.mistake].format(mistake=t("code.script_mistake")),
        call=f'classify({arguments}, "{settings.tie}")' if classes else f"regress({arguments})",
        k=settings.k,
        p="inf" if math.isinf(settings.p) else f"{settings.p:g}",
        w=settings.w,
    )
    theirs = LIBRARY.format(
        model="KNeighborsClassifier" if classes else "KNeighborsRegressor",
        weights=f'"{W_NAMES[settings.w]}"' if settings.w in W_NAMES else OTHER_WEIGHTS,
    )
    textbook = Piece("textbook", textbook_source(classes))
    return textbook, Piece("settings", ours), Piece("library", theirs)
