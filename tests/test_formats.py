"""Each format, opened with a reader other than its writer."""

import errno
import json
import re
import subprocess
import sys
import zipfile
from xml.etree import ElementTree

import imageio_ffmpeg
import numpy as np
import pandas as pd
import pytest
import tqdm
from pypdf import PdfReader

import stepper
from stepper.draw.animator import Animator
from stepper.draw.layout import screen
from stepper.export import pacing, plans
from stepper.export.saving import FORMATS
from stepper.lessons import LESSONS, lesson_of
from stepper.quiz import questions
from stepper.text import LANGUAGES
from tests.helpers import ODD, animator, narration, narrator, odd_run, rectangle_run

TEXT = "{http://schemas.openxmlformats.org/drawingml/2006/main}t"


@pytest.fixture
def trace():
    return rectangle_run([(0, 0), (4, 0)])


@pytest.fixture(scope="module")
def long_run():
    return stepper.record("dbscan", stepper.load("smiley", n=5000))


def squeezed(text):
    return "".join(text.split())


def ffmpeg(path, *options):
    command = [
        imageio_ffmpeg.get_ffmpeg_exe(),
        "-i",
        path,
        *options,
        "-pix_fmt",
        "rgb24",
        "-f",
        "rawvideo",
        "-",
    ]
    return subprocess.run(command, capture_output=True, check=True)


@pytest.mark.parametrize(("size", "even"), [((640, 360), (640, 360)), ((501, 333), (502, 334))])
def test_mp4(trace, tmp_path, size, even):
    path = stepper.save(trace, tmp_path / "a.mp4", size=size, seconds_per_step=1)
    read = ffmpeg(path, "-vf", "fps=10")
    assert re.search(rb"Video: h264.*yuv420p\(tv, bt709.*%dx%d" % even, read.stderr)
    frames = np.frombuffer(read.stdout, np.uint8).reshape(-1, even[1], even[0], 3)
    assert len(frames) == pytest.approx(80, abs=3)
    drawer = animator(trace, size=size)
    for step in range(len(trace)):
        seen = frames[10 * step + 8, : size[1], : size[0]].astype(int)
        errors = [
            np.abs(seen - drawer.pixels(other)[..., :3]).mean() for other in range(len(trace))
        ]
        assert np.argmin(errors) == step
        assert errors[step] < 3


@pytest.mark.parametrize("lang", LANGUAGES)
def test_pdf_has_a_vector_page_with_text_for_each_step(trace, tmp_path, lang):
    pages = PdfReader(stepper.save(trace, tmp_path / "a.pdf", lang=lang)).pages
    assert len(pages) == len(trace)
    for step, page in enumerate(pages):
        assert squeezed(narration(trace, step, lang)) in squeezed(page.extract_text())
        assert not page.images


def test_a_storyboard_has_six_to_a_page(tmp_path):
    path = stepper.save(
        stepper.record("kmeans"),
        tmp_path / "a.pdf",
        steps=range(8),
        storyboard=True,
        size=(480, 270),
    )
    assert [page.get_contents().get_data().count(b" Do") for page in PdfReader(path).pages] == [
        6,
        2,
    ]


def read_slides(path):
    with zipfile.ZipFile(path) as deck:
        return {
            name: ElementTree.fromstring(deck.read(name))
            for name in deck.namelist()
            if name.endswith(".xml")
        }


@pytest.mark.parametrize("lang", LANGUAGES)
def test_slides_have_editable_narration_notes_and_alt_text(trace, tmp_path, lang):
    parts = read_slides(stepper.save(trace, tmp_path / "a.pptx", lang=lang))
    size = parts["ppt/presentation.xml"].find("{*}sldSz")
    assert int(size.get("cx")) * 9 == int(size.get("cy")) * 16
    for step in range(len(trace)):
        slide, notes = (
            parts[f"ppt/slides/slide{step + 1}.xml"],
            parts[f"ppt/notesSlides/notesSlide{step + 1}.xml"],
        )
        said = narration(trace, step, lang)
        assert all(said in [text.text for text in part.iter(TEXT)] for part in (slide, notes))
        assert said in slide.find(".//{*}pic//{*}cNvPr").get("descr")


def test_svg_and_transcript(trace, tmp_path):
    series = stepper.save(trace, tmp_path / "a.svg", granularity="iteration")
    assert [path.name for path in series] == ["a-0.svg", "a-3.svg", "a-5.svg"]
    assert len(ElementTree.parse(series[1]).findall(".//{*}path")) > 50
    text = stepper.save(trace, tmp_path / "a.md", lang="ko").read_text("utf-8")
    assert all(narration(trace, step, "ko") in text for step in range(len(trace)))


def test_picture_only_has_no_words_around_it(trace):
    texts = [
        t.get_text()
        for t in stepper.figure(trace, picture_only=True).artists
        if hasattr(t, "get_text")
    ]
    assert "centroid" in texts
    assert not any("converged" in text or "step" in text for text in texts)


@pytest.mark.parametrize("suffix", [".mp4", ".html", ".pdf", ".pptx", ".svg", ".md"])
def test_every_kind_of_run_saves(suffix, tmp_path):
    data = stepper.load("blobs", n=20)
    runs = [stepper.record(lesson, data) for lesson in LESSONS]
    for run in [*runs, stepper.compare(*runs[:2]), odd_run()]:
        path = stepper.save(run, tmp_path / f"a{suffix}", steps=-1, size=(480, 270))
        assert path.stat().st_size > 60


def test_users_text_stays_text(tmp_path):
    run = odd_run()
    assert squeezed(ODD) in squeezed(
        PdfReader(stepper.save(run, tmp_path / "a.pdf")).pages[0].extract_text()
    )
    slide = read_slides(stepper.save(run, tmp_path / "a.pptx"))["ppt/slides/slide1.xml"]
    assert f"odd: {ODD}" in [text.text for text in slide.iter(TEXT)]
    assert r"\</script\>\<b\> \$x\_\$ {0} =1+1" in stepper.save(run, tmp_path / "a.md").read_text(
        "utf-8"
    )


def test_a_long_run_becomes_a_minute_with_its_opening_and_every_turn(long_run):
    steps, seconds = zip(*pacing.clip(long_run, 0.25), strict=True)
    assert 50 < sum(seconds) < 65
    assert steps[:12] == tuple(range(12))
    assert min(seconds[:12]) > 5 * np.median(seconds)
    assert {len(long_run) - 1, *long_run.where("seed", "close")} <= set(steps)


def test_thinning_is_announced_and_never_touches_short_runs_or_chosen_steps(
    long_run, tmp_path, capsys, monkeypatch
):
    written = []
    monkeypatch.setattr(
        "stepper.export.pdf.write", lambda film, file: written.append(len(film.shots))
    )
    short = stepper.record("kde", stepper.load("blobs", n=58))
    for run, options in [
        (long_run, {"thin": False}),
        (long_run, {"steps": range(900)}),
        (short, {}),
    ]:
        stepper.save(run, tmp_path / "a.pdf", **options)
    assert (written, capsys.readouterr().out) == ([len(long_run), 900, 60], "")
    stepper.save(long_run, tmp_path / "a.pdf")
    assert written[-1] <= 40
    assert f"{written[-1]} key steps of the {len(long_run):,}" in capsys.readouterr().out


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "No space left")])
@pytest.mark.parametrize("suffix", sorted(set(FORMATS) - {".md", ".csv"}))
def test_a_fault_leaves_only_the_earlier_file(trace, tmp_path, suffix, fault):
    def progress(done, total, notice):
        if done == 2:
            raise fault

    (path := tmp_path / f"a{suffix}").write_text("earlier")
    with pytest.raises(type(fault)):
        stepper.save(trace, path, steps=range(4), size=(320, 180), progress=progress)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["earlier"]


def test_a_missing_encoder_is_named_before_any_drawing(trace, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "av", None)
    monkeypatch.delitem(sys.modules, "stepper.export.mp4", raising=False)
    monkeypatch.delattr(Animator, "__init__")
    with pytest.raises(ValueError, match="pip install av"):
        stepper.save(trace, tmp_path / "a.mp4")
    assert list(tmp_path.iterdir()) == []


def test_an_mp4s_index_comes_before_its_data(trace, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "수업 100%d").mkdir()
    content = stepper.save(trace, "수업 100%d/a.mp4", size=(320, 180)).read_bytes()
    boxes = []
    while content:
        boxes.append(content[4:8])
        content = content[int.from_bytes(content[:4]) :]
    assert [box for box in boxes if box != b"free"] == [b"ftyp", b"moov", b"mdat"]


@pytest.mark.parametrize(("lang", "locale"), [("en", "en-US"), ("ko", "ko-KR")])
def test_slides_follow_the_schema_and_are_wide_throughout(trace, tmp_path, lang, locale):
    path = stepper.save(trace, tmp_path / "a.pptx", lang=lang, steps=[0, 1])
    parts = read_slides(path)
    deck = parts["ppt/presentation.xml"]
    # The order of CT_Presentation, in ISO/IEC 29500.
    order = "sldMasterIdLst notesMasterIdLst sldIdLst sldSz notesSz defaultTextStyle"
    assert [child.tag.split("}")[1] for child in deck] == order.split()
    with zipfile.ZipFile(path) as archive:
        links = ElementTree.fromstring(archive.read("ppt/_rels/presentation.xml.rels"))
        assert not any(re.search(b"4x3|4:3", archive.read(name)) for name in parts)
    [key] = deck.find(".//{*}notesMasterId").attrib.values()
    assert "ppt/" + links.find(f"*[@Id='{key}']").get("Target") in parts
    assert links.find(f"*[@Id='{key}']").get("Type").endswith("/notesMaster")

    def span(shape):
        left = int(shape.find(".//{*}off").get("x"))
        return left, left + int(shape.find(".//{*}xfrm/{*}ext").get("cx"))

    width = int(deck.find("{*}sldSz").get("cx"))
    for name in ("slideMasters/slideMaster1", "slideLayouts/slideLayout1"):
        assert sum(span(parts[f"ppt/{name}.xml"].find(".//{*}sp"))) == pytest.approx(width, abs=2)
    for name in ("slides/slide2", "notesSlides/notesSlide2"):
        runs = parts[f"ppt/{name}.xml"].findall(".//{*}r")
        assert {run.find("{*}rPr").get("lang") for run in runs} == {locale}


@pytest.mark.parametrize("suffix", FORMATS)
def test_control_characters_in_names_become_spaces(suffix, tmp_path):
    def run(gap):
        def own(X):
            yield stepper.Step(f"a{gap}b", labels=[0, 1])

        return stepper.record(own, pd.DataFrame({f"x{gap}y": [0, 1], f"u{gap}v": [2, 5]}))

    gaps = "\x00\x01\x0b\x1b\x7f\x85\uffff"
    path = stepper.save(run(gaps), tmp_path / f"a{suffix}", size=(480, 270))
    if suffix == ".svg":
        assert ElementTree.parse(path).getroot().tag.endswith("svg")
    if suffix == ".pptx":
        assert "ppt/slides/slide1.xml" in read_slides(path)
    if suffix in (".svg", ".md", ".html"):
        assert not re.search("[\x00-\x08\x0b-\x1f]", path.read_text("utf-8"))
    assert path.stat().st_size > 20


@pytest.fixture(scope="module")
def many_turns():
    return stepper.record("dbscan", np.random.default_rng(0).uniform(size=10_000), eps=2e-4)


def test_a_deck_of_a_run_with_many_turns_stays_short(many_turns, tmp_path, capsys):
    assert len(many_turns.where("seed", "close")) > 1000
    parts = read_slides(stepper.save(many_turns, tmp_path / "a.pptx", size=(320, 180)))
    slides = sum(name.startswith("ppt/slides/") for name in parts)
    assert 40 <= slides <= 60
    assert f"{slides} key steps" in capsys.readouterr().out
    kept = pacing.key_steps(many_turns)
    assert {many_turns.names[step] for step in kept} == set(many_turns.names)
    assert np.diff(kept).max() < len(many_turns) / 5


def test_a_clip_of_a_run_with_many_turns_lasts_about_a_minute(many_turns):
    steps, seconds = zip(*pacing.clip(many_turns, 0.25), strict=True)
    assert (50 < sum(seconds) < 65, len(steps) < 400) == (True, True)
    assert steps[-1] == len(many_turns) - 1


def read_page(path):
    """Its description, its steps and its questions."""
    lines = re.search(r'x-ndjson">(.*?)</script>', path.read_text("utf-8"), re.DOTALL)[1]
    head, *records = map(json.loads, lines.strip().split("\n"))
    asked = [record for record in records if "asked_at" in record]
    steps = [record["captions"][0]["index"] for record in records if "asked_at" not in record]
    return head["runs"][0], steps, asked


def questions_of(trace):
    return questions(lesson_of(trace.algorithm).animator(narrator(trace), screen(1)).scene)


def test_a_page_of_100_000_rows_is_thinned(tmp_path, monkeypatch):
    written = []
    monkeypatch.setattr("stepper.export.web.write", lambda film, file: written.append(film.shots))
    stepper.save(stepper.record("dbscan", stepper.load("blobs", n=100_000)), tmp_path / "a.html")
    assert 250 < len(written[0]) <= 310


def test_a_thinned_page_keeps_its_whole_quiz(tmp_path, capsys):
    trace = stepper.record("dbscan", stepper.load("unequal", n=2000), eps=0.4)
    run, steps, asked = read_page(stepper.save(trace, tmp_path / "a.html", size=(320, 180)))
    assert run["length"] == len(steps) <= 310
    assert f"{len(steps)} key steps" in capsys.readouterr().out
    assert f"{len(steps)} of the run’s {len(trace):,} steps" in run["notes"]
    assert [run["names"][code] for code in run["name_of_step"]] == [trace.names[s] for s in steps]
    assert len(asked) > 2
    for record, question in zip(asked, questions_of(trace), strict=True):
        place, told = record["asked_at"], record["stages"][0]["answer"]
        assert steps[place - 1 : place + 1] == [question.step - 1, question.step]
        assert told["narration"] == question.explanation
        assert told["question"]["answer"] == question.answer


def test_a_page_of_chosen_steps_counts_only_its_own_questions(tmp_path):
    trace = stepper.record("dbscan", stepper.load("unequal", n=60))
    steps = [question.step for question in questions_of(trace)][-2:]
    asked = read_page(stepper.save(trace, tmp_path / "a.html", steps=steps, size=(320, 180)))[2]
    titles = [record["stages"][0]["ask"]["title"] for record in asked]
    assert [re.findall(r"\d+", title) for title in titles] == [["1", "2"], ["2", "2"]]


def test_the_progress_bar_is_text_and_never_a_widget():
    assert plans.tqdm is tqdm.std.tqdm
