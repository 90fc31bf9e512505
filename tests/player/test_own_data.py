"""Standardising, uploading, choosing columns and drawing, without a browser."""

import gc
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from stepper.ui.shelf import Upload

import stepper
from stepper.lessons import LESSONS
from stepper.ui import drawing
from tests.helpers import AWKWARD, ODD
from tests.test_player import Page

PEOPLE = (
    "name,age,income,kids\na,20,1000,0\nb,31,52000,?\nc,45,90000,2\nd,60,3000,1\ne,33,41000,3\n"
)


def tell(page, **message):
    page.player._dashboard.table.receive(message, [])


def upload(page, name, text):
    content = text.encode()
    for first, part in [(True, content[:9]), (False, content[9:])]:
        message = {"type": "part", "name": name, "first": first, "last": not first}
        page.player._dashboard.table.receive(message, [memoryview(part)])


def press(page, *buttons):
    for button in buttons:
        page.player._dashboard.pencils.buttons[button].click()


def stroke(page, *places):
    page.say(type="stroke", places=places[:1], first=True)
    if places[1:]:
        page.say(type="stroke", places=places[1:], first=False)


def title(page):
    return next(p for p, _ in page.received[::-1] if p["type"] == "run")["frames"][0]["title"]


def test_a_swamping_column_is_named_until_the_switch_mends_it():
    page = Page("dbscan", "wine")
    assert "“proline” makes up 99.8%" in page.advice
    page.control("standardise").value = True
    standard = stepper.record("dbscan", stepper.load("wine", standardise=True))
    assert (page.advice, page.player.trace.params) == ("", standard.params)
    page.control("data").value = "iris"
    np.testing.assert_allclose(page.player.data.X.std(axis=0, ddof=1), 1)
    page.control("standardise").value = False
    np.testing.assert_array_equal(page.player.data.X, stepper.load("iris").X)


@pytest.mark.parametrize(
    ("lesson", "data"),
    [("level-sets", "wine"), ("kmeans", "iris"), ("kmeans", AWKWARD["constant column"])],
)
def test_no_warning_where_units_do_no_harm(lesson, data):
    assert Page(lesson, data).advice == ""


def test_data_that_was_loaded_standardised_can_be_switched_back_even_after_its_array_changed():
    X = AWKWARD["age and income"].copy()
    page = Page("kmeans", stepper.load(X, standardise=True))
    X[:] = 0
    assert page.control("standardise").value
    page.control("standardise").value = False
    np.testing.assert_array_equal(page.player.data.X, AWKWARD["age and income"])


def test_an_upload_says_what_it_left_out_and_a_row_returns_with_its_columns():
    page = Page("kmeans", k=2)
    upload(page, "내 파일.csv", PEOPLE)
    assert page.player.data.rows.tolist() == [2, 4, 5, 6]
    assert "Left out 1 row with a missing value: 3." in page.received[-1][0]["run"]["notes"]
    assert page.player._dashboard.table.state["columns"] == ["age", "income", "kids"]
    tell(page, type="columns", value=["age", "income"])
    tell(page, type="classes", value="name")
    data = page.player.trace.data
    assert (len(data), list(data.classes)) == (5, list("abcde"))
    assert data.recipe == "stepper.load('내 파일.csv', columns=['age', 'income'], classes='name')"
    page.control("data").value = "blobs"
    page.control("data").value = "uploaded"
    assert page.player.data.recipe == data.recipe


def test_a_file_that_needs_help_can_be_helped_from_the_player():
    page = Page("kmeans", k=2)
    upload(page, "t.tsv", "a\tb\tc\n1,234\t5\t1\n2,345\t6\toops\n3,456\t9\t3\n")
    assert "could be a decimal" in page.problem
    tell(page, type="decimal", value=",")
    assert "row 3 has “oops”" in page.problem
    assert page.player.trace.data.name == "blobs"
    tell(page, type="columns", value=["a", "b"])
    assert (page.problem, page.player.data.X[0].tolist()) == ("", [1.234, 5])
    tell(page, type="columns", value=[])
    assert "no column of numbers" in page.problem


def test_a_doubtful_separator_can_be_settled_from_the_player():
    page = Page("kmeans", k=2)
    upload(page, "t.txt", "count\n12 345\n67 890\n11 222\n")
    assert page.player._dashboard.table.state["open"] and page.player._dashboard.table.state["sep"]
    tell(page, type="sep", value=";")
    assert page.player.data.X.tolist() == [[12345], [67890], [11222]]


def test_a_drag_after_a_failed_upload_is_on_the_data_in_the_picture():
    page = Page("kmeans", init="points")
    upload(page, "empty.csv", "")
    assert "is empty" in page.problem
    page.say(type="drag", handle=1, step=0, first=True, place=[200, 100])
    assert (page.problem, page.control("data").value) == ("", "blobs")


def test_an_upload_stays_in_its_own_folder_and_goes_with_its_player():
    page = Page("kmeans", k=2)
    upload(page, "../../up.csv", PEOPLE)
    path = Path(page.player.data.origin.source)
    assert (path.name, path.parent.name[:8], path.exists()) == ("up.csv", "stepper-", True)
    page.player.close()
    del page
    gc.collect()
    assert not path.parent.exists()


def test_a_given_sample_offers_its_other_columns():
    page = Page("kmeans", stepper.load("wine", columns=["alcohol", "hue"]))
    tell(page, type="open")
    state = page.player._dashboard.table.state
    assert (state["columns"], state["chosen"]) == (stepper.load("wine").columns, ["alcohol", "hue"])


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_can_be_drawn_for_from_an_empty_sheet(lesson):
    page = Page(lesson, "iris")
    press(page, "draw")
    assert title(page) == "Your drawing: 0 points"
    for place in [(100, 100), (140, 100), (140, 100)]:
        stroke(page, place)
        assert page.problem == ""
    stroke(page, (120, 110), (200, 130))
    stroke(page, (400, 260), (480, 280))
    assert "Your drawing" not in title(page)
    assert page.player.trace.data is page.player.data
    assert page.player.step == len(page.player.trace) - 1


def test_add_erase_undo_and_save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = Page("dbscan", pd.DataFrame(stepper.load("moons").X, columns=[ODD, "=1+1"]), eps=0.2)
    moons, place = page.player.data.X, (300, 60)
    press(page, "draw")
    stroke(page, place)
    plot = page.player._dashboard.projector._animator().scene.plot
    np.testing.assert_allclose(plot.to_page(page.player.data.X[-1]), place, atol=0.1)
    assert (len(page.player.data), page.player.trace.params["eps"]) == (301, 0.2)
    press(page, "erase")
    stroke(page, (place[0] - 60, place[1]), (place[0] + 60, place[1]))  # one quick sweep across it
    np.testing.assert_array_equal(page.player.data.X, moons)
    press(page, "clear", "undo", "undo", "save", "save")
    for name in ("drawing.csv", "drawing-2.csv"):
        np.testing.assert_array_equal(stepper.load(name).X, page.player.data.X)
        assert Path(name).read_text().startswith("x,y\n")
    assert len(page.player.data) == 301


def test_a_drawing_survives_a_visit_to_other_data_and_has_a_limit(monkeypatch):
    monkeypatch.setattr(drawing, "MOST_POINTS", 320)
    page = Page("kmeans")
    press(page, "draw")
    stroke(page, (100, 100), (500, 100))
    drawn = page.player.data.X
    assert len(drawn) == 320
    page.control("data").value = "rings"
    press(page, "draw", "undo")
    np.testing.assert_array_equal(page.player.data.X, drawn)


def test_an_upload_is_read_where_the_locale_cannot_spell_its_name(monkeypatch):
    monkeypatch.setattr("sys.getfilesystemencoding", lambda: "ascii")
    kept = Upload("내 파일.csv")
    assert kept.path.name.isascii()
    assert (str(kept), kept.path.suffix) == ("내 파일.csv", ".csv")
