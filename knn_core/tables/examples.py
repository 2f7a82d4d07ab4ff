"""Three tables that scikit-learn ships. They are read like any upload."""

from functools import cache

import numpy as np
from sklearn import datasets

from knn_core.tables.table import Table, read_table

EXAMPLES = {
    "iris": datasets.load_iris,
    "wine": datasets.load_wine,
    "breast_cancer": datasets.load_breast_cancer,
}


@cache
def example_table(name: str, columns: tuple[str, ...], classes: tuple[str, ...]) -> Table:
    """The names are in the reader's language, in scikit-learn's order, with the target last."""
    bunch = EXAMPLES[name](as_frame=True)
    frame = bunch.data.assign(target=np.array(classes)[bunch.target])
    if name == "iris":  # sorted by species, so a row number shows how an id gives the class away
        frame.insert(0, "id", frame.index + 1)
    return read_table(frame.to_csv(index=False, header=list(columns)).encode())
