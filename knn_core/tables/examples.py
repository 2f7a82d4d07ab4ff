"""Three tables that scikit-learn ships. They are read like any upload."""

from functools import cache

from sklearn import datasets

from knn_core.tables.table import Table, read_table

EXAMPLES = {
    "iris": (datasets.load_iris, "species"),
    "wine": (datasets.load_wine, "variety"),
    "breast_cancer": (datasets.load_breast_cancer, "diagnosis"),
}


@cache
def example_table(name: str) -> Table:
    load, target = EXAMPLES[name]
    bunch = load(as_frame=True)
    frame = bunch.data.assign(**{target: bunch.target_names[bunch.target]})
    return read_table(frame.to_csv(index=False).encode())
