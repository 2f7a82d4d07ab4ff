"""The choices behind reading a file."""

from dataclasses import dataclass

ENCODINGS = ("utf_8", "utf_16", "gb18030", "cp1252")
BLANKS = " "  # any run of spaces and tabs
SEPARATORS = (",", ";", "\t", "|", "，", BLANKS)
NO_HEADER = 0


@dataclass(frozen=True)
class ReadOptions:
    """None means "work it out". A table's `reading` is the same record, filled in."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    header: int | None = None  # the row of the file that names the columns, or NO_HEADER
    decimal: str | None = None
    as_text: tuple[str, ...] = ()  # columns whose numbers are codes, not amounts
    merge_labels: bool = True  # "Yes" and "yes " are one label
