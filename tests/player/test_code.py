"""What the player hands out: its code works in a fresh kernel, and its still is the picture."""

import io
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import stepper
from stepper.draw.layout import screen
from stepper.export.cards import Cards
from stepper.lessons import lesson_of
from tests.helpers import ODD, animator, narrator
from tests.player.page import Page, assert_same_run, remade

TABLE = "name;x;y\n" + "".join(f"p{i};{i * i % 17},5;{i % 5}\n" for i in range(30))


def test_the_code_of_a_plain_run_is_what_a_person_would_write():
    page = Page("dbscan", "moons", eps=0.2)
    page.set(standardise=True, eps=0.3, lang="ko")
    assert page.code().splitlines() == [
        "import stepper",
        "",
        "data = stepper.load('moons', standardise=True)",
        "trace = stepper.record('dbscan', data, eps=0.3, min_samples=5)",
        "stepper.play(trace, lang='ko')",
    ]
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("source", ["upload", "drawing"])
def test_it_works_in_a_fresh_python_and_replaces_no_file(source):
    for name in ("설문.csv", "drawing.csv"):
        Path(name).write_text("mine")
    page = Page("kmeans")
    if source == "upload":
        page.upload("설문.csv", TABLE)
    else:
        page.take("add")
        page.stroke((100, 100), (400, 120))
    code = page.code()
    assert (page.code(), len(list(Path().iterdir()))) == (code, 3)
    assert "-2.csv" in page.form["report"]["text"]
    Path("fresh.py").write_text(f"{code}\nprint(trace.labels.tolist())", "utf-8")
    printed = subprocess.run([sys.executable, "fresh.py"], capture_output=True, check=True).stdout
    assert printed.decode().strip() == str(page.trace.labels.tolist())
    assert {Path(name).read_text() for name in ("설문.csv", "drawing.csv")} == {"mine"}


@pytest.mark.parametrize("n", [12, 600])
def test_a_frame_from_another_cell_is_written_out_with_its_names_and_labels(n):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"id": np.arange(n), ODD: rng.normal(size=n), "class": rng.normal(size=n)})
    frame["kind"] = rng.choice(["가", "b"], n)
    data = stepper.load(frame, ["id", ODD, "class"], classes="kind", standardise=True)
    page = Page("silhouette", data, labels=np.arange(n) % 3)
    assert_same_run(remade(page.code()), page.trace)


def test_a_file_that_has_changed_since_is_not_trusted():
    Path("mine.csv").write_text(TABLE)
    page = Page("kmeans", "mine.csv")
    assert "stepper.load('mine.csv')" in page.code()
    Path("mine.csv").write_text("x,y\n1,2\n3,4\n5,7\n")
    assert_same_run(remade(page.code()), page.trace)


def test_a_students_generator_comes_with_all_that_it_uses():
    cell = Path("cell.py")
    cell.write_text(
        "import numpy as np\nfrom scipy.spatial.distance import cdist\nfrom stepper import Step\n"
        "CENTRES = np.array([[0.0, 0], [4, 1]])\n"
        "def nearest(X):\n    return cdist(X, CENTRES * 2).argmin(axis=1)\n"
        "def mine(X, cut):\n"
        "    yield Step('near', labels=np.where(X[:, 0] > cut, nearest(X), -1))\n"
    )
    names = {"__name__": "__main__"}
    exec(compile(cell.read_text(), str(cell.resolve()), "exec"), names)
    page = Page(names["mine"], "blobs", cut=0.5)
    assert_same_run(remade(page.code()), page.trace)


def test_a_function_with_no_source_is_named():
    names = {"stepper": stepper}
    exec("def hidden(X):\n    yield stepper.Step('only')", names)
    page = Page(names["hidden"], "blobs")
    page.say(type="code", step=0)
    assert "the source of “hidden”" in page.problem
    assert b"only" in page.export(".md")


def pixels_of(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def test_an_exported_still_is_the_picture_on_screen_and_its_code_makes_it_again():
    page = Page("kmeans", stepper.load("blobs", n=40), init="points", seed=3)
    trace = page.trace
    cards = Cards(lesson_of("kmeans").animator(narrator(trace), screen(1)).scene)
    step, slide, plot = cards.steps[0], animator(trace, size=(1280, 720)), np.s_[60:600, :740, :3]
    for on_screen, drawn in [
        ({}, lambda: slide.pixels(step)),
        ({"why": 7}, lambda: slide.pixels(step, 1, 7)),
        ({"question": "ask"}, lambda: cards.picture(slide, step, "ask")),
    ]:
        png = page.export(".png", steps=step, **on_screen)
        np.testing.assert_array_equal(pixels_of(png)[plot], drawn()[plot])
        file = Path(page.latest["file"]["name"])
        file.unlink()
        remade(page.form["report"]["code"])
        assert file.read_bytes() == png


def test_a_report_goes_when_the_run_changes():
    page = Page("kmeans")
    page.code()
    page.set(k=4)
    assert page.form["report"] is None
