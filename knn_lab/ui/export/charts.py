"""The Plotly chart that ends a notebook. It uses the names that the script's pieces define."""

from knn_core.experiments.trial import Trial
from knn_lab.board.i18n import t
from knn_lab.ui.export.handout import Piece
from knn_lab.ui.plots import CLASS_COLORS

CHART = """\
import plotly.graph_objects as go

figure = go.Figure(layout={{"template": "plotly_white"}})
{drawing}figure.show()
"""
PLAIN = """

def plain(name):
    # {plain}
    return "".join(f"&#{{ord(sign)}};" if sign in "<>&%$" else sign for sign in name)


"""
DOTS = """\
def dots(name, x, y, **marker):
    kind = go.Scattergl if len(X) > 5000 else go.Scatter
    figure.add_trace(kind(x=x, y=y, name=plain(name), mode="markers", marker=marker))


"""
CLASS_MAP = """\
across, up = 0, {up}  # {axes}
colors = {colors}
for label, name in enumerate(CLASSES):
    chosen = (y == label){known}
    dots(name, X[chosen, across], X[chosen, up], color=colors[label % len(colors)])
{marked}\
figure.update_layout(xaxis_title=plain(COLUMNS[across]), yaxis_title=plain(COLUMNS[up]))
"""
MISTAKES = """\
wrong = test & (predicted != y)
dots({wrong!r}, X[wrong, across], X[wrong, up], symbol="circle-open", size=14, color="black")
"""
NEW_ROW = """\
near = k_nearest(X[:-1], X[-1], K, P)[0]
dots({near!r}, X[near, across], X[near, up], symbol="circle-open", size=14, color="black")
dots({new!r}, X[-1:, across], X[-1:, up], symbol="star", size=16, color="black")
"""
CONFUSION = """\
matrix = np.zeros((len(CLASSES), len(CLASSES)), int)
np.add.at(matrix, (y[test].astype(int), predicted[test].astype(int)), 1)
names = [plain(name) for name in CLASSES]
figure.add_heatmap(z=matrix, x=names, y=names, texttemplate="%{{z}}", colorscale="Blues")
figure.update_xaxes(title={predicted!r}, type="category")
figure.update_yaxes(title={true!r}, type="category", autorange="reversed")
"""
CURVE = """\
grid = np.linspace(X[:, 0].min(), X[:, 0].max(), 400)
dots({known_rows!r}, X[:-1, 0], y[:-1])
figure.add_scatter(x=grid, y=by_textbook(X[:-1], y[:-1], grid[:, None]), name={predicted!r})
dots({new!r}, X[-1:, 0], predicted[-1:], symbol="star", size=16, color="black")
figure.update_layout(xaxis_title=plain(COLUMNS[0]), yaxis_title="y")
"""
AGAINST_TRUTH = """\
dots({tested!r}, y[test], predicted[test])
ends = [y[test].min(), y[test].max()]
figure.add_scatter(x=ends, y=ends, name={exact!r}, mode="lines")
figure.update_layout(xaxis_title={true!r}, yaxis_title={predicted!r})
"""
SPLITS = """\
mistakes, splits = np.unique(counts, return_counts=True)
figure.add_bar(x=mistakes / test.sum(), y=splits)
figure.update_layout(xaxis_title={error!r}, xaxis_tickformat=".0%", yaxis_title={splits!r})
"""
RACE = """\
figure.add_bar(x=list(counts), y=list(counts.values()), texttemplate="%{{y:,.0f}}")
figure.update_layout(yaxis_title={distances!r})
"""
WORDS = "plain axes wrong near new predicted true known_rows tested exact error splits distances"


def chart(drawing: str, **values: object) -> Piece:
    words = {name: t(f"code.chart_{name}") for name in WORDS.split()}
    return Piece("chart", CHART.format(drawing=drawing.format(**words, **values)), in_script=False)


def chart_of(trial: Trial) -> Piece:
    data = trial.data
    if not data.classes:
        return chart(PLAIN + DOTS + (AGAINST_TRUTH if trial.labelled else CURVE))
    if trial.labelled and (not data.columns or data.features.shape[1] < 2):
        return chart(PLAIN + CONFUSION)
    drawing = CLASS_MAP.replace("{marked}", MISTAKES if trial.labelled else NEW_ROW)
    known = "" if trial.labelled else " & ~test"
    up = min(1, data.features.shape[1] - 1)
    return chart(PLAIN + DOTS + drawing, up=up, colors=CLASS_COLORS, known=known)
