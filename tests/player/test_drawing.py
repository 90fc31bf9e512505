"""Drawing, without a browser."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import stepper
from stepper.lessons import LESSONS
from stepper.player import drawing
from stepper.player.belongings import Belongings
from stepper.ui.cells import Seat
from tests.helpers import AWKWARD, ODD
from tests.player.page import Page


def title(page):
    return page.frame(-1)["title"]


def plot(page):
    return page.player._live[1].frames.plot


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_can_be_drawn_for_from_an_empty_sheet(lesson):
    page = Page(lesson, "iris")
    page.take("add")
    assert title(page) == "Your drawing: 0 points"
    for place in [(100, 100), (140, 100), (140, 100)]:
        page.stroke(place)
        assert page.problem == ""
    page.stroke((120, 110), (200, 130))
    page.stroke((400, 260), (480, 280))
    assert "Your drawing" not in title(page)
    assert page.trace.data is page.player.data
    assert page.player.step == len(page.trace) - 1


def test_add_erase_undo_and_save():
    page = Page("dbscan", pd.DataFrame(stepper.load("moons").X, columns=[ODD, "=1+1"]), eps=0.2)
    moons, place = page.player.data.X, (300, 60)
    page.take("add")
    page.stroke(place)
    np.testing.assert_allclose(plot(page).to_page(page.player.data.X[-1]), place, atol=0.1)
    assert (len(page.player.data), page.trace.params["eps"]) == (301, 0.2)
    page.take("erase")
    page.stroke((place[0] - 60, place[1]), (place[0] + 60, place[1]))  # one quick sweep across it
    np.testing.assert_array_equal(page.player.data.X, moons)
    Path("drawing.csv").write_text("mine")
    page.press("clear", "undo", "undo", "save")
    np.testing.assert_array_equal(stepper.load("drawing-2.csv").X, page.player.data.X)
    assert Path("drawing-2.csv").read_text().startswith("x,y\n")
    assert (len(page.player.data), Path("drawing.csv").read_text()) == (301, "mine")


def test_the_tools_come_after_an_upload_of_three_columns():
    page = Page("kmeans")
    page.upload("three.csv", "a,b,c\n1,2,3\n4,6,5\n9,8,7\n2,2,9\n")
    page.take("add")
    page.stroke((100, 100), (200, 100))
    count = len(page.player.data)
    page.press("clear")
    assert (page.form["tool"], page.form["can"]["undo"], page.problem) == ("add", True, "")
    page.press("undo", "save")
    assert len(stepper.load("drawing.csv")) == count > 10


def test_a_wide_drawing_is_the_same_picture_when_it_is_loaded_to_go_on_with():
    page = Page("kmeans", "iris")
    page.take("add")
    page.stroke((80, 200), (520, 200))
    page.press("save")
    drawn = page.player.data.X
    assert np.divide(*np.ptp(drawn, axis=0)) > 6
    page = Page("kmeans", "drawing.csv")
    for _ in range(2):
        assert np.divide(*plot(page).per_unit) == pytest.approx(1)
        np.testing.assert_array_equal(page.player.data.X, drawn)
        page.take("add")


def test_columns_in_unlike_units_are_drawn_on_as_they_are_shown():
    page = Page("kmeans", AWKWARD["age and income"])
    before = np.divide(*plot(page).per_unit)
    page.take("add")
    page.stroke((300, 100))
    assert len(page.player.data) == 31
    assert np.divide(*plot(page).per_unit) == pytest.approx(before, rel=0.1)


def test_a_new_drawing_keeps_the_earlier_one_and_has_a_limit(monkeypatch):
    monkeypatch.setattr(drawing, "MOST_POINTS", 320)
    page = Page("kmeans")
    page.take("add")
    page.stroke((100, 100), (500, 100))
    drawn = page.player.data.X
    assert len(drawn) == 320
    for shape in ("rings", "moons"):
        page.set(data=shape)
        assert page.form["tool"] is None
        page.take("add")
    labels = [label for _, label in page.controls["data"]["options"]]
    assert labels[:3] == ["Your drawing", "Your drawing 2", "Blobs"]
    page.set(data="drawn")
    np.testing.assert_array_equal(page.player.data.X, drawn)


def test_the_notebook_keeps_drawings_and_never_an_upload():
    page = Page("kmeans")
    page.upload("secret.csv", "a,b\n1,2\n3,5\n4,4\n8,1\n")
    page.say(type="keep")
    assert page.latest["keep"]["stored"] is None
    page.set(data="blobs")
    page.take("add")
    page.stroke((100, 100))
    page.say(type="keep")
    stored = page.latest["keep"]["stored"]
    assert "secret" not in json.dumps(stored)
    later = stepper.play("dbscan")
    later._bundle(Seat(0, Belongings.from_stored(stored)))
    np.testing.assert_array_equal(later.data.X, page.player.data.X)


def test_a_stored_drawing_opens_and_damaged_metadata_is_passed_over():
    sheet = {"points": [[0, 0], [1, 2], [5, 3], [6, 1]], "canvas": [[-1.5, -1], [7.5, 5]]}
    stored = {"drawings": {"drawn": sheet}, "chosen": "drawn", "standardise": False, "given": ""}
    player = stepper.play("kmeans")
    player._bundle(Seat(0, Belongings.from_stored(stored)))
    page = Page(player)
    page.set(data="drawn")
    assert page.trace.data.X.tolist() == sheet["points"]
    for damaged in (
        [],
        {"drawings": {"drawn": {}}},
        stored | {"drawings": {"drawn": sheet | {"canvas": []}}},
    ):
        assert Belongings.from_stored(damaged) is None


def test_a_valleys_ends_stay_on_their_points_as_others_come_and_go():
    page = Page("valley", "moons", i=3, j=246)
    ends = page.trace.data.X[[3, 246]]
    page.take("add")
    page.stroke((100, 60))
    page.take("erase")
    page.stroke(
        plot(page)
        .to_page(page.trace.data.X[np.abs(page.trace.data.X[:150] - ends[0]).sum(axis=1).argmax()])
        .tolist()
    )
    assert page.trace.params["j"] < 246
    np.testing.assert_array_equal(page.trace.data.X[list(page.trace[-1]["pair"])], ends)


def test_a_tool_is_put_down_on_leaving_the_drawing():
    page = Page("kmeans")
    page.take("add")
    page.set(data="moons")
    page.set(data="drawn")
    assert page.form["tool"] is None
