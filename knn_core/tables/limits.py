"""The largest table that we read."""

from knn_core.errors import InputError

MAX_MEGABYTES = 40
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_ROWS = 100_000
MAX_COLUMNS = 1_025  # a picture of 32 × 32, and its class
MAX_CLASSES = 50
MAX_CATEGORIES = 50  # different values in a text feature
MAX_CELLS = 14_000_000  # also once each category has a column of its own
MAX_UNPACKED_MEGABYTES = 200
MAX_WORKBOOK_CELLS = 5_000_000
MAX_NEW_ROWS = 20_000
MAX_TITLE_ROWS = 30
LARGEST_NUMBER = 1e100  # its square still fits in a float


def check_shape(rows: int, columns: int, spare_rows: int = 0) -> None:
    """`spare_rows` makes room for a title and a header that have not been told apart yet."""
    if rows > MAX_ROWS + spare_rows:
        raise InputError("table_too_long", limit=MAX_ROWS)
    if columns > MAX_COLUMNS:
        raise InputError("table_too_wide", limit=MAX_COLUMNS)
    if (rows - spare_rows) * columns > MAX_CELLS:
        raise InputError("table_too_many_cells", limit=MAX_CELLS)
