import contextlib
import io
import random
import string
import zipfile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knn_core import InputError
from knn_core.datasets import read_table
from knn_core.errors import messages
from knn_core.tables import limits, workbook, workbook_size
from knn_core.tables.evaluation import make_evaluation, predict_every_k
from knn_core.tables.new_rows import read_new_rows
from knn_core.tables.problem import make_problem

GOOD = b"a,b,kind\n1.5,2,x\n2.5,7,y\n3.5,1,x\n0.5,9,y\n"
CELLS = ["", " ", "?", "None", "1", "2", "0", "1.5", "1,5", "1,234", "-", "1e400", "12%", "３", "x"]
CELLS += [
    "X ",
    "y",
    "id",
    "Total",
    '"',
    '"a\nb"',
    "\0",
    "---",
    "好",
    "#1",
    "1e-320",
    "\x1f",
    "9" * 30,
]


def refusal(data):
    with pytest.raises(InputError) as caught:
        make_problem(read_table(data))
    assert caught.value.translate("zh") != caught.value.translate("en")
    return caught.value


def zipped(**files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def parts_of(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "table_empty"),
        (b"\xef\xbb\xbf \r\n", "table_empty"),
        (b",,\n,,\n", "table_empty"),
        (b"a,b,kind\n", "table_no_rows"),
        (b"a,b,kind\n1,2,x\n", "table_one_row"),
        (b"height\n1.5\n1.7\n1.6\n", "table_one_column"),
        (b"height\n1,5\n1,75\n1,6\n", "table_one_column"),
        (b"a,b,kind\n1.5,2.5,x\n2.5,7,x\n3.5,1,X\n", "table_one_class"),
        (b"a,b,label\n1.5,2,1\n2.5,7,1\n3.5,2,1\n", "table_one_class"),
        (b"name,kind\nAnn,x\nBob,y\nCy,x\n", "table_no_features"),
        (b"%PDF-1.7\n1 0 obj", "table_is_pdf"),
        (b"\x89PNG\r\n\x1a\n" + bytes(50), "table_is_picture"),
        (b"\xff\xd8\xff\xe0" + bytes(50), "table_is_picture"),
        (b"<!DOCTYPE html><p>a,b", "table_is_markup"),
        (random.Random(0).randbytes(3001), "table_not_text"),
        (zipped(table=GOOD), "table_is_zip"),
        (zipped(table=GOOD)[:40], "table_damaged_workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_cause(data, code):
    assert refusal(data).code == code


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        *[(cell, "table_infinite") for cell in ("inf", "-Infinity", "∞", "1e999", "1e300")],
        ("3,5", "table_uneven_row"),
        ('"3.5', "table_open_quote"),
    ],
)
def test_refusals_name_the_row(cell, code):
    error = refusal(GOOD.decode().replace("3.5", cell).encode())
    assert (error.code, error.details["row"]) == (code, 4)


def test_a_missing_file(tmp_path):
    assert refusal(tmp_path / "absent.csv").code == "file_unreadable"


def test_limits_are_reached_but_not_passed():
    longest = b"a,kind\n" + b"1.5,x\n2.5,y\n" * (limits.MAX_ROWS // 2)
    assert len(read_table(longest).frame) == limits.MAX_ROWS
    assert refusal(longest + b"1.5,x\n").code == "table_too_long"
    widest = b"".join(b"%d.5," % n * (limits.MAX_COLUMNS - 1) + b"%d\n" % (n % 2) for n in range(4))
    assert read_table(widest).frame.shape == (4, limits.MAX_COLUMNS)
    assert refusal(widest.replace(b"\n", b",1\n")).code == "table_too_wide"
    assert refusal(bytes(limits.MAX_BYTES + 1)).code == "table_too_large"


@pytest.fixture
def sheet_parts(request):
    rows = [["a", "b", "kind"], [1.5, 2, "x"], [2.5, 7, "y"], [3.5, 1, "x"]]
    return parts_of(request.getfixturevalue("workbook")({"data": rows}))


@pytest.mark.parametrize(
    ("address", "code"),
    [
        (b"XFD4", "table_too_wide"),
        (b"C999999", "table_too_long"),
        (b"CZ99999", "table_workbook_too_large"),
    ],
)
def test_a_far_cell_is_refused_before_the_workbook_is_opened(
    sheet_parts, address, code, monkeypatch
):
    monkeypatch.delattr(workbook, "CalamineWorkbook")
    sheet = "xl/worksheets/sheet1.xml"
    sheet_parts[sheet] = sheet_parts[sheet].replace(b'r="C4"', b'r="%s"' % address)
    assert refusal(zipped(**sheet_parts)).code == code


def test_a_workbook_that_unpacks_too_far(sheet_parts, monkeypatch):
    monkeypatch.setattr(workbook_size, "MAX_UNPACKED_MEGABYTES", 1)
    assert refusal(zipped(**sheet_parts, padding=bytes(2**21))).code == "table_unpacks_too_large"


def test_one_long_text_in_many_cells_counts_each_time(sheet_parts, monkeypatch):
    monkeypatch.delattr(workbook, "CalamineWorkbook")
    rows = '<row><c t="s"><v>1</v></c></row>' * 10_000
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{rows}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst><si><t>a</t></si><si><t>{'x' * 30_000}</t></si></sst>",
    }
    assert refusal(zipped(**sheet_parts | parts)).code == "table_unpacks_too_large"


def loads_or_is_refused(data):
    with contextlib.suppress(InputError):
        table = read_table(data)
        problem = make_problem(table)
        neighbors = make_evaluation(problem).test_neighbors(1, 2)
        assert np.isfinite(neighbors.distances).all()
        assert np.isfinite(predict_every_k(problem, neighbors, 1)).all()
        assert all(note.translate("zh") for note in [*table.notes, *problem.notes])
    with contextlib.suppress(InputError):
        assert read_new_rows(data, GOOD_TABLE, make_problem(GOOD_TABLE)).values.shape[1] == 2


GOOD_TABLE = read_table(GOOD)


@settings(max_examples=120)
@given(
    rows=st.integers(1, 4).flatmap(
        lambda width: st.lists(
            st.lists(st.sampled_from(CELLS), min_size=width, max_size=width + 1), max_size=8
        )
    ),
    separator=st.sampled_from([",", ";", "\t", "  "]),
)
def test_any_grid_of_cells_loads_or_is_refused(rows, separator):
    loads_or_is_refused("\n".join(separator.join(row) for row in rows).encode())


@given(st.integers(0, len(GOOD)), st.integers(0, 4), st.binary(max_size=6))
def test_any_damage_to_text_loads_or_is_refused(start, length, patch):
    loads_or_is_refused(GOOD[:start] + patch + GOOD[start + length :])


def test_any_damage_to_a_workbook_loads_or_is_refused(sheet_parts):
    choose = random.Random(0)
    for _ in range(60):
        name = choose.choice([name for name in sheet_parts if "sheet" in name or "book" in name])
        part, whole = bytearray(sheet_parts[name]), bytearray(zipped(**sheet_parts))
        part[choose.randrange(len(part))] = ord(choose.choice(string.printable))
        whole[choose.randrange(len(whole))] = choose.randrange(256)
        loads_or_is_refused(zipped(**sheet_parts | {name: bytes(part)}))
        loads_or_is_refused(bytes(whole))


def test_both_languages_fill_in_the_same_details():
    for code, wordings in messages().items():
        fields = [
            {field for _, field, _, _ in string.Formatter().parse(wordings[language]) if field}
            for language in ("en", "zh")
        ]
        assert fields[0] == fields[1], code
