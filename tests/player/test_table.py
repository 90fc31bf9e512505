"""Uploading, and the table of first rows under Columns."""

import gc
import io
from pathlib import Path

import numpy as np
import openpyxl
import pytest

import stepper
from stepper.player.shelf import Upload
from tests.helpers import AWKWARD
from tests.player.page import Page, assert_same_run, remade

PEOPLE = """A survey
id,name,age,income,kids
1,a,20,1000,0
2,b,31,52000,?
3,c,45,90000,2
4,d,60,3000,1
5,e,33,41000,3
"""


def roles(page):
    return {column["name"]: column["role"] for column in page.form["table"]["columns"]}


def uploaded(text, name="내 파일.csv"):
    page = Page("kmeans", k=2)
    page.upload(name, text)
    return page


def test_a_swamping_column_is_named_until_the_switch_mends_it():
    page = Page("dbscan", "wine")
    assert "“proline” makes up 99.77%" in page.form["advice"]
    assert "“Standardise”" in page.form["advice"]
    page.set(standardise=True)
    standard = stepper.record("dbscan", stepper.load("wine", standardise=True))
    assert (page.form["advice"], page.trace.params) == ("", standard.params)
    page.set(data="iris")
    page.upload("people.csv", PEOPLE)
    assert page.values["standardise"]
    np.testing.assert_allclose(page.player.data.X.std(axis=0, ddof=1), 1)


@pytest.mark.parametrize(
    ("lesson", "data"),
    [("level-sets", "wine"), ("kmeans", "iris"), ("kmeans", AWKWARD["constant column"])],
)
def test_no_warning_where_units_do_no_harm(lesson, data):
    assert Page(lesson, data).form["advice"] == ""


def test_data_that_was_loaded_standardised_can_be_switched_back_even_after_its_array_changed():
    X = AWKWARD["age and income"].copy()
    page = Page("kmeans", stepper.load(X, standardise=True))
    X[:] = 0
    page.set(standardise=False)
    np.testing.assert_array_equal(page.player.data.X, AWKWARD["age and income"])


def test_an_upload_shows_its_first_rows_and_what_is_left_out():
    page = uploaded(PEOPLE)
    rows = [(row["number"], row["role"], row["reason"]) for row in page.form["table"]["rows"]]
    assert rows[:4] == [
        (1, "left out", "title"),
        (2, "header", ""),
        (3, "data", ""),
        (4, "left out", "missing"),
    ]
    assert list(roles(page).values()) == ["unused", "name", *["measurement"] * 3]
    page.table(column="kids", value="unused")
    assert page.player.data.rows.tolist() == [3, 4, 5, 6, 7]
    page.set(data="blobs")
    page.set(data="uploaded")
    assert page.player.data.columns == ["age", "income"]


def test_every_column_that_is_out_stays_named_through_changes_of_class():
    page = uploaded(PEOPLE)
    page.table(column="kids", value="class")
    assert "id" in page.run["notes"].replace("kids", "")
    page.table(column="name", value="class")
    assert (list(page.player.data.classes), roles(page)["kids"]) == (list("abcde"), "unused")
    assert all(name in page.run["notes"] for name in ("id", "kids"))
    assert_same_run(remade(page.code()), page.trace)


def test_a_file_that_needs_help_can_be_helped_and_its_id_stays_out():
    page = uploaded("id\ta\tb\tc\n1\t1,234\t5\t1\n2\t2,345\t6\toops\n3\t3,456\t9\t3\n", "t.tsv")
    assert "“Decimal mark: ,”" in page.problem
    page.table(option="decimal", value=",")
    assert "row 3 has “oops”" in page.problem
    assert page.trace.data.name == "blobs"
    page.table(column="c", value="unused")
    assert (page.problem, page.player.data.X[0].tolist()) == ("", [1.234, 5])
    for name in "ab":
        page.table(column=name, value="unused")
    assert "No column is chosen" in page.problem


def test_a_doubtful_separator_can_be_settled():
    page = uploaded("count\n12 345\n67 890\n11 222\n", "t.txt")
    assert page.form["table"]["rows"][1]["cells"] == ["12 345"]
    page.table(option="sep", value=";")
    assert page.player.data.X.tolist() == [[12345], [67890], [11222]]


def test_an_encoding_can_be_named():
    page = uploaded("рост,вес\n170,60\n180,80\n160,50\n".encode("cp1251"))
    page.table(option="encoding", value="cp1251")
    assert page.player.data.columns == ["рост", "вес"]


def test_another_sheet_and_another_header_and_back_keep_the_roles():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for sheet, names in [(book.active, "abc"), (book.create_sheet("2025"), "uvw")]:
        for row in [list(names), *([i * i, 7 - i, i % 3] for i in range(8))]:
            sheet.append(row)
    book.save(file)
    page = uploaded(file.getvalue(), "class.xlsx")
    page.table(column="b", value="unused")
    chosen = page.trace
    page.table(option="sheet", value="2025")
    assert page.player.data.columns == list("uvw")
    page.table(option="header", value=2)
    assert (len(page.player.data), page.form["table"]["values"]["header"]) == (7, 2)
    page.table(option="sheet", value="Sheet")
    assert_same_run(page.trace, chosen)
    page.table(option="sheet", value="2025")
    assert len(page.player.data) == 7


def test_a_given_sample_offers_its_other_columns_and_comes_back_in_its_order():
    page = Page("dbscan", stepper.load("wine", columns=["hue", "alcohol"]), eps=0.21)
    opening = page.trace
    page.say(type="open_table", value=True)
    assert set(roles(page)) == {"class", *stepper.load("wine").columns}
    page.table(column="hue", value="unused")
    page.table(column="hue", value="measurement")
    assert page.trace is opening


def test_a_drag_after_a_failed_upload_is_on_the_data_in_the_picture():
    page = Page("kmeans", init="points")
    page.upload("empty.csv", "")
    assert "is empty" in page.problem
    page.drag(1, 0, [200, 100])
    assert (page.problem, page.values["data"]) == ("", "blobs")


def test_a_second_upload_does_not_replace_the_first_but_a_mended_one_does():
    page = uploaded(PEOPLE)
    page.upload("other.csv", "u,v\n1,2\n3,5\n4,4\n")
    page.upload("내 파일.csv", PEOPLE.replace("?", "4"))
    names = [label for _, label in page.controls["data"]["options"]]
    assert (names[:3], len(page.player.data)) == (["내 파일.csv", "other.csv", "Blobs"], 5)


def test_an_upload_stays_in_its_own_folder_and_goes_with_its_player():
    page = uploaded(PEOPLE, "../../up.csv")
    path = Path(page.player.data.origin.source)
    assert (path.name, path.parent.name[:8], path.exists()) == ("up.csv", "stepper-", True)
    page.player.close()
    del page
    gc.collect()
    assert not path.parent.exists()


def test_an_upload_is_read_where_the_locale_cannot_spell_its_name(monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    kept = Upload("내 파일.csv")
    assert kept.path.name.isascii()
    assert (str(kept), kept.path.suffix) == ("내 파일.csv", ".csv")


def test_a_distance_matrix_is_named_and_can_be_taken_as_coordinates():
    page = uploaded("a,b,c,d\n0,1,3,7\n1,0,2,6\n3,2,0,4\n7,6,4,0\n")
    assert "“Distance: euclidean”" in page.problem
    assert page.form["table"]["menus"][-1]["label"] == "Distance"
    page.table(option="metric", value="euclidean")
    assert (page.problem, page.trace.data.X.shape) == ("", (4, 4))
    assert_same_run(remade(page.code()), page.trace)


def test_the_table_comes_out_labelled():
    page = uploaded(PEOPLE)
    saved = page.export(".csv").decode("utf-8-sig").splitlines()
    assert (saved[0], saved[2], len(saved)) == (
        "id,name,age,income,kids,cluster",
        "2,b,31,52000,?,",
        6,
    )
    assert [int(line[-1]) for line in saved[1:] if line[-1] != ","] == page.trace.labels.tolist()
