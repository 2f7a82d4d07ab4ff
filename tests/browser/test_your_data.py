import io
from pathlib import Path

import numpy as np
import pandas as pd
from playwright.sync_api import expect

from knn_core.tables.limits import MAX_BYTES

LABELS = [">50K", "$x$", "<b>bold</b>", "%{x}", "=1+1", "![a](missing.png)"]
CASES = Path(__file__).parents[1] / "data" / "cases"
NAME = "<img src=x> $x$.csv"


def awkward_table(rows=90):
    random = np.random.default_rng(0)
    centres = np.resize(np.arange(len(LABELS)), rows)
    frame = pd.DataFrame(random.normal(centres, 0.2, (2, rows)).T, columns=["<i>a</i>", "=A1"])
    return frame.assign(label=np.array(LABELS)[centres])


def choose_file(lab, content, name=NAME, inbox="table"):
    data = content if isinstance(content, bytes) else content.to_csv(index=False).encode()
    lab[f"{inbox}-file"].set_input_files({"name": name, "mimeType": "text/csv", "buffer": data})


def upload(lab, content, name=NAME):
    choose_file(lab, content, name)
    expect(lab["data-yours"]).to_have_text(name)
    return lab.settle()


def test_an_upload_needs_no_further_click_and_its_text_stays_text(visit):
    lab = upload(visit("/your-data"), awkward_table())
    assert lab.text("prediction") in LABELS
    assert lab.text("error-rate").startswith("0/18")
    assert lab.text("baseline").endswith("15/18 = 83.3%")
    for tab in ("table", "why", "mistakes", "new", "code"):
        lab.click(f"tab-{tab}")
        assert lab["live-view"].locator("b, i, img, .katex").count() == 0
        assert all(label in lab.text("live-view") for label in [*LABELS, "<i>a</i>"])


def test_pasted_cells_by_keyboard(visit):
    lab = visit("/your-data?lang=zh")
    lab["table-paste"].press("Enter")
    lab.page.keyboard.insert_text("身高\t类别\n1.5\t矮\n1.6\t矮\n1.8\t高\n1.9\t高\n")
    lab.page.keyboard.press("Tab")
    lab.page.keyboard.press("Enter")
    expect(lab["data-yours"]).to_have_text("粘贴的内容")
    expect(lab["live-view"]).to_contain_text("留一法错误率")
    lab.page.get_by_text("English").click()
    expect(lab["data-yours"]).to_have_text("Pasted text")
    expect(lab["preview"]).to_contain_text("身高")


def test_bad_files_leave_the_table_in_place(visit, tmp_path):
    lab = upload(visit("/your-data?k=3"), awkward_table())
    before = lab.link, lab.text("error-rate")
    for content, cause in [(b"", "is empty"), (b"a,b\n1.5,x\ninf,y\n2,x\n", "Row 3, column “a”")]:
        choose_file(lab, content, "bad.csv")
        expect(lab["refusal"]).to_contain_text(cause)
    with (huge := tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 1)
    lab["table-file"].set_input_files(huge)
    expect(lab["refusal"]).to_contain_text("huge.csv was not used. The file is larger than")
    assert (lab.settle().link, lab.text("error-rate")) == before


def test_a_file_of_several_pieces_arrives_whole_and_for_one_visitor(visit):
    lab = upload(visit("/your-data"), awkward_table(50_000))
    expect(lab["preview"]).to_contain_text("50,000 rows")
    other = visit(lab.page.url.removeprefix(lab.url))
    expect(other["data-iris"]).to_have_attribute("aria-pressed", "true")
    expect(other["live-view"]).to_contain_text("never part of a link")
    assert other["data-yours"].count() == 0


def test_a_row_can_be_tapped_dragged_and_typed(visit):
    lab = visit("/your-data?tab=new&across=3&up=4")
    lab.page.mouse.click(*lab.spot(lab.page.locator(".picture canvas"), 0.25, 0.85))
    expect(lab["prediction"]).to_have_text("setosa")
    lab.hold(
        lab.settle().spot("handle-row"), lab.spot(lab.page.locator(".picture canvas"), 0.85, 0.1)
    )
    expect(lab["prediction"]).to_have_text("virginica")
    lab.release()["field-x3"].fill("1.4")
    lab["field-x4"].fill("0.2")
    expect(lab["prediction"]).to_have_text("setosa")


def test_unlabelled_rows_are_predicted_and_downloaded(visit):
    lab = upload(visit("/your-data"), awkward_table()).click("tab-new")
    choose_file(lab, b"4,4\n0,0\n", inbox="rows")
    with lab.page.expect_download() as download:
        lab["download-predictions"].click()
    saved = pd.read_csv(io.BytesIO(download.value.path().read_bytes()))
    assert saved.iloc[:, -1].tolist() == ["'=1+1", ">50K"]


def test_what_the_reading_changed_is_said_at_the_top_and_one_click_undoes_it(visit):
    lab = visit("/your-data")
    for name, said, code in [
        ("class_named_na.csv", "“NA” was read as a label", "note_na_label"),
        ("units.csv", "身高 (cm), 体重 (kg)", "note_units"),
        ("long_ids.csv", "kept as text", "note_codes"),
        ("years.csv", "It was read as names", "doubt_header"),
    ]:
        upload(lab, (CASES / name).read_bytes(), name)
        expect(lab["doubts"]).to_contain_text(said)
        lab.click(f"instead-{code}")
        expect(lab["live-view"]).not_to_contain_text(said)


def test_the_sheet_of_new_rows_is_named_and_can_be_changed(visit):
    book = (CASES / "two_sheets.xlsx").read_bytes()
    lab = upload(visit("/your-data"), book).click("tab-new")
    choose_file(lab, book, inbox="rows")
    expect(lab["new-predictions"]).to_contain_text("The sheet “to predict” was read")
    lab.click("rows_sheet-0")
    expect(lab["new-predictions"]).to_contain_text("20 of 40 rows")


def test_the_test_rows_are_downloaded_as_they_were_written(visit):
    data = (CASES / "long_ids.csv").read_bytes()
    lab = upload(visit("/your-data"), data).click("tab-new")
    with lab.page.expect_download() as download:
        lab["download-tested"].click()
    saved = download.value.path().read_text("utf_8_sig").splitlines()
    assert len(saved) > 2
    assert {line.rpartition(",")[0] for line in saved[1:]} <= set(data.decode().splitlines())


def test_a_wide_table_is_shown_in_parts(visit):
    lab = upload(visit("/your-data"), (CASES / "wide_257.csv").read_bytes())
    assert lab["use-255"].count() == 0
    lab["select-columns"].select_option(label="251–257")
    expect(lab["use-255"]).to_be_visible()


def test_the_table_goes_on_to_choosing_k_and_is_still_here_after(visit):
    lab = upload(visit("/your-data"), awkward_table())
    lab.page.get_by_role("link", name="Choose k for this table").click()
    expect(lab["select-data"]).to_have_value("yours")
    expect(lab["live-view"]).to_contain_text(NAME)
    lab.page.get_by_role("link", name="Your data").click()
    lab.click("data-yours")
    assert lab.text("prediction") in LABELS
