"""CSV files that a spreadsheet opens as plain data."""

import pandas as pd
from pandas.api.types import is_numeric_dtype

FORMULA = r"\s*[=+\-@＝＋－＠]|[\t\r]"
SIGNED_NUMBER = r"[-+][0-9.,]+([eE][-+]?[0-9]+)?%?"


def safe_csv(frame: pd.DataFrame) -> bytes:
    """With the byte-order mark that Excel needs to read Chinese."""
    columns = {
        place: column if is_numeric_dtype(column) else as_plain_text(column)
        for place, (_, column) in enumerate(frame.items())
    }
    names = as_plain_text(pd.Series(frame.columns)).tolist()
    text = pd.DataFrame(columns).to_csv(index=False, header=names, lineterminator="\r\n")
    return text.encode("utf_8_sig")


def as_plain_text(cells: pd.Series) -> pd.Series:
    """A leading apostrophe stops "=1+1" from being run as a formula."""
    texts = cells.astype("str")
    runs = texts.str.match(FORMULA) & ~texts.str.fullmatch(SIGNED_NUMBER)
    return texts.mask(runs, "'" + texts)
