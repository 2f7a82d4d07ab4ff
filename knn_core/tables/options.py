"""The choices behind reading a file."""

from dataclasses import dataclass

ENCODINGS = ("utf_8", "utf_16", "gb18030", "cp1252")
BLANKS = " "  # any run of spaces and tabs
SEPARATORS = ("\t", ";", "|", ",", "，", BLANKS)  # where two fit as well, the first is taken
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
    as_numbers: tuple[str, ...] = ()  # columns whose digits, such as 007, are amounts
    merge_labels: bool = True  # "Yes" and "yes " are one label
    na_is_label: bool | None = None  # among words, "NA" and "null" are not missing values
    skip_rows: bool = True  # those below the header that look like units, totals or remarks
