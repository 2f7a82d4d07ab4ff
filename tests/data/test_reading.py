import io
import itertools

import numpy as np
import pandas as pd
import pytest

from knn_core.datasets import read_table
from knn_core.tables.options import NO_HEADER, ReadOptions

HEADER = ["height", "income", "kind"]
ROWS = [
    [1.5, 1200.25, "small"],
    [1.75, 31000.5, "large"],
    [1.25, 950.0, "small"],
    [2.5, 1250300.75, "large"],
    [1.5, 800.5, "small"],
    [2.25, 42000.0, "large"],
]
FULL_WIDTH = str.maketrans("0123456789.", "０１２３４５６７８９．")


def written(separator=",", header=HEADER, number=str, rows=ROWS):
    lines = [[number(a), number(b), kind] for a, b, kind in rows]
    return "".join(separator.join(line) + "\n" for line in [header, *lines] if line)


def german(value):
    return f"{value:,}".translate(str.maketrans(",.", ".,"))


def read(text, **options):
    return read_table(text.encode(), ReadOptions(**options))


SAVED = {
    "commas": written(),
    "semicolons": written(";"),
    "tabs": written("\t"),
    "one blank": written(" "),
    "aligned": pd.DataFrame(ROWS, columns=HEADER).to_string(index=False),
    "markdown": "|" + written("|").replace("\n", "|\n|").replace("kind|", "kind|\n|---|---|:--:|"),
    "chinese commas": written("，"),
    "title": "Survey of 2024\n\n" + written(),
    "title with separators": "Survey, spring 2024;;\n;;\n" + written(";"),
    "title above blanks": "A survey of some people\n" + written("   "),
    "export details": "Exported,today\nRows,6\n\n" + written(),
    "sep line": "sep=;\n" + written(";"),
    "group names": "size,,class\n" + written(),
    "units": written().replace("kind\n", "kind\n(m),(EUR),\n"),
    "no units": written().replace("kind\n", "kind\n-,-,\n"),
    "empty rows": written().replace("\n", "\n\n,,\n  \n"),
    "trailing separator": written().replace("\n", ",\n"),
    "trailing separator below the header": written()
    .replace("l\n", "l,\n")
    .replace("ge\n", "ge,\n"),
    "padded": written("  ,  "),
    "padded tabs": written("  \t "),
    "quoted": '"' + written('","').replace("\n", '"\n"')[:-1],
    "decimal commas": written(";", number=lambda value: str(value).replace(".", ",")),
    "thousands": written(number=lambda value: f'"{value:,}"'),
    "german thousands": written(";", number=german),
    "german with tabs": written("\t", number=german),
    "german with blanks": written("  ", number=german),
    "french thousands": written(";", number=lambda value: german(value).replace(".", "\u202f")),
    "percent": written(number="{}%".format),
    "currency": written(number="${}".format),
    "full-width": written(number=lambda value: str(value).translate(FULL_WIDTH)),
    "total": written() + "Total,1326252,\n",
    "remark": written() + "Source: a survey\n",
    "joined files": written(rows=ROWS[:3]) + written(rows=ROWS[3:]),
}


@pytest.mark.parametrize("form", SAVED)
def test_one_table_as_people_save_it(form):
    table = read(SAVED[form])
    assert list(table.frame) == HEADER
    assert table.frame.to_numpy().tolist() == ROWS
    assert (table.target, table.features) == ("kind", ["height", "income"])


@pytest.mark.parametrize(("separator", "number"), [(",", str), (";", german), ("   ", str)])
@pytest.mark.parametrize("title", ["", "Survey\n"])
def test_no_header(separator, number, title):
    table = read(title + written(separator, header=[], number=number))
    assert table.frame.to_numpy().tolist() == ROWS
    assert (table.reading.header, table.doubts) == (NO_HEADER, {})


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "label"),
    [
        *itertools.product(["utf_8", "utf_8_sig", "utf_16", "gbk"], ["动作片"]),
        *itertools.product(["utf_8", "cp1252"], ["café", "groß", "élevé"]),
        ("utf_8", "Käse"),
    ],
)
def test_encodings_and_line_endings(encoding, label, ending):
    table = read_table(written().replace("large", label).replace("\n", ending).encode(encoding))
    assert list(table.frame) == HEADER
    assert table.frame["kind"].tolist() == ["small", label] * 3


@pytest.mark.parametrize("label", ["∞", "°C", "≤5", "±1", "α", "µg", "✓"])
def test_utf_8_with_a_lone_sign(label):
    table = read(written().replace("large", label, 1))
    assert (table.frame["kind"][1], table.doubts) == (label, {})


@pytest.mark.parametrize("label", ["Käse", "Müller", "niño", "Größe"])
def test_windows_1252_that_is_also_gbk_is_read_or_questioned(label):
    data = written().replace("large", label).encode("cp1252")
    table = read_table(data)
    assert (table.frame["kind"][1] == label) != ("encoding" in table.doubts)
    assert read_table(data, ReadOptions(encoding="cp1252")).frame["kind"][1] == label


def test_rs_export_of_words_has_a_header():
    rows = [f'"{n}","{"ab"[n % 2]}","{"xyz"[n % 3]}"' for n in range(1, 13)]
    table = read("\n".join(['"","class","age"', *rows]))
    assert (list(table.frame)[1:], len(table.frame)) == (["class", "age"], 12)


def test_paths_bytes_and_open_files(tmp_path):
    path = tmp_path / "表.CSV"
    path.write_text(written())
    for source in (path, str(path), io.BytesIO(path.read_bytes()), io.StringIO(written())):
        assert read_table(source).frame.to_numpy().tolist() == ROWS


def test_workbook_takes_the_sheet_with_the_table_and_offers_the_others(workbook):
    data = workbook({"notes": [["Read me"]], "data": [[], ["Survey"], HEADER, *ROWS], "empty": []})
    table = read_table(data)
    assert table.frame.to_numpy().tolist() == ROWS
    assert (table.sheets, list(table.doubts)) == (("data", "notes"), ["sheet"])
    assert (table.reading.header, table.file_rows[0]) == (3, 4)


def test_workbook_numbers_keep_their_value_beside_typed_decimal_commas(workbook):
    rows = [["a", "b", "kind"], [1.234, "1,5", "x"], [2.345, "2,5", "y"], [3.456, "3,5", "x"]]
    frame = read_table(workbook({"data": rows})).frame
    assert frame[["a", "b"]].to_numpy().tolist() == [[1.234, 1.5], [2.345, 2.5], [3.456, 3.5]]


def test_missing_values_but_none_is_a_class():
    frame = read("a,b,risk\n?,1.5,None\nNA,2.5,High\n,3.5,None\n4,-,NA\n5,None,High\n").frame
    assert frame.isna().sum().tolist() == [3, 2, 1]
    assert frame["risk"].dropna().tolist() == ["None", "High", "None", "High"]


@pytest.mark.parametrize("labels", [["+", "-"], ["None", "1"], ["1", "3+"], ["Na", "K"]])
def test_classes_that_look_like_gaps_or_numbers(labels):
    rows = "".join(f"{n / 2},{label}\n" for n, label in enumerate(labels * 3))
    assert read("a,kind\n" + rows).frame["kind"].tolist() == labels * 3


def test_labels_differing_in_case_or_spaces_are_one_class_unless_asked():
    text = "a,kind\n1.5,big cat\n2,Big  Cat \n3,dog\n4,big cat\n5,ＤＯＧ\n6,dog\n7,dog.\n"
    table = read(text)
    assert set(table.frame["kind"]) == {"big cat", "dog"}
    assert [note.code for note in table.notes] == ["note_merged_labels"]
    assert read(text, merge_labels=False).frame["kind"].nunique() == 5


def test_a_slip_among_numbers_is_missing_and_reported():
    table = read(written().replace("950.0", "950 kg"))
    assert np.isnan(table.frame["income"][2])
    assert table.notes[0].details == {"count": 1, "row": 4, "column": "income", "value": "950 kg"}


def test_a_slip_in_the_first_row_does_not_make_it_the_header():
    table = read(written(rows=[["about 1", 5, "small"], *ROWS]))
    assert (list(table.frame), len(table.frame)) == (HEADER, 7)


def test_a_slip_in_the_first_row_beside_a_label_seen_only_once():
    frame = read("a,b,kind\nabout 7,7.5,w\n4.5,4,x\n1.5,8,y\n8.5,5,x\n2.5,5,y\n").frame
    assert (list(frame), len(frame)) == (["a", "b", "kind"], 5)


def test_repeated_and_blank_names():
    table = read("x,x,,kind\n1.5,2,3,a\n4,5,6,b\n")
    assert list(table.frame) == ["x", "x (2)", "#3", "kind"]


def test_aligned_text_with_blanks_inside_cells():
    table = read("leaf length   kind\n1.5           red oak\n2.5           elm\n3.5    red oak\n")
    assert table.frame.to_dict("list") == {
        "leaf length": [1.5, 2.5, 3.5],
        "kind": ["red oak", "elm", "red oak"],
    }


def test_printed_data_frame_has_no_name_above_its_row_numbers():
    table = read(pd.DataFrame(ROWS, columns=HEADER).to_string())
    assert table.frame[HEADER].to_numpy().tolist() == ROWS
    assert table.features == ["height", "income"]


@pytest.mark.parametrize("header", [["0", "1", "target"], ["2019", "2020", "kind"]])
def test_numbers_as_column_names(header):
    assert list(read(written(header=header)).frame) == header


def test_tables_of_words_only():
    rows = "sunny,hot,no\nsunny,mild,no\nrain,hot,yes\nrain,mild,yes\nsunny,hot,yes\n"
    assert list(read("outlook,heat,play\n" + rows).frame) == ["outlook", "heat", "play"]
    assert len(read(rows).frame) == 5


def test_an_unclear_comma_is_offered_as_a_choice():
    text = "a\tkind\n1,234\tx\n5,678\ty\n2,345\tx\n"
    assert list(read(text).doubts) == ["decimal"]
    assert read(text).frame["a"][0] == 1234
    assert read(text, decimal=",").frame["a"][0] == 1.234
    assert read(text, decimal=",").doubts == {}


def test_each_part_of_the_reading_can_be_chosen():
    assert len(read(written(), header=NO_HEADER).frame) == 7
    assert list(read(written(), header=2).frame) == ["1.5", "1200.25", "small"]
    assert read(written(), as_text=("height",)).frame["height"][0] == "1.5"
    assert list(read("a;b,c\n1;2,x\n3;4,y\n", separator=",").frame) == ["a;b", "c"]


def test_awkward_text_is_kept_as_written():
    labels = [">50K", "$x$", "<b>", "%{x}", "=1+1", "![a](b.png)", 'say "hi"', "two\nlines"]
    frame = pd.DataFrame({"<b>$x$": np.arange(16) / 4, "=A1": labels * 2})
    assert read(frame.to_csv(index=False)).frame.to_dict("list") == frame.to_dict("list")
