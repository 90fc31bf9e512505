"""A still can be the picture on screen: with a point in focus, or a question."""

import io

import numpy as np
import pytest
from matplotlib.text import Text
from PIL import Image

import stepper
from stepper.export.cards import STAGES, Cards
from stepper.lessons import LESSONS
from stepper.quiz import ASKERS, questions
from stepper.text import LANGUAGES
from tests.helpers import animator, narration, narrator, odd_run, rectangle_run
from tests.test_formats import squeezed
from tests.test_quiz import scene_of

SIZE, NARRATION_TOP = (960, 540), 456
DATA = stepper.load("blobs", n=40)


def words_of(figure):
    return squeezed("".join(text.get_text() for text in figure.findobj(Text)))


def saved(trace, path, **options):
    with Image.open(stepper.save(trace, path, size=SIZE, **options)) as image:
        return np.asarray(image)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("lesson", [*LESSONS, "compare", "own"])
def test_why_follows_the_narration_and_all_of_it_fits(lesson, lang):
    if lesson == "compare":
        trace = stepper.compare(stepper.record("kmeans", DATA), stepper.record("dbscan", DATA))
    else:
        trace = odd_run() if lesson == "own" else stepper.record(lesson, DATA)
    teller = narrator(trace, lang)
    told = [narration(trace, f.index, lang) + teller.why(f, 1) for f in trace]
    step = max(range(len(trace)), key=lambda step: len(told[step]))
    assert squeezed(told[step]) in words_of(stepper.figure(trace, step, lang=lang, why=1))


def test_why_puts_the_point_in_focus(tmp_path):
    trace = rectangle_run([(0, 0), (4, 0)])
    plain, picked = (saved(trace, tmp_path / "a.png", steps=3, why=why) for why in (None, 0))
    focused = animator(trace).pixels(3, 1, 0)[..., :3]
    np.testing.assert_array_equal(picked[:NARRATION_TOP], focused[:NARRATION_TOP])
    assert (picked != plain)[:NARRATION_TOP].any()
    assert (picked != plain)[NARRATION_TOP:].any()
    svg = stepper.save(trace, tmp_path / "a.svg", steps=3, why=0).read_text("utf-8")
    assert "Point 0, at (0, 0)" in svg


def test_a_remark_does_not_linger():
    drawer = animator(rectangle_run([(0, 0), (4, 0)]))
    remarked = drawer.pixels(3, 1, None, "A remark.").copy()
    assert (drawer.pixels(3) != remarked).any()


@pytest.mark.parametrize("stage", STAGES)
@pytest.mark.parametrize(("lesson", "lang"), list(zip(ASKERS, [*LANGUAGES] * 4, strict=False)))
def test_a_question_is_the_players_card(lesson, lang, stage, tmp_path):
    trace = stepper.record(lesson, DATA)
    scene = scene_of(trace, lang)
    question = questions(scene)[-1]
    card = Cards(scene).picture(animator(trace, lang), question.step, stage)[..., :3]
    options = {"lang": lang, "question": stage}
    png = saved(trace, tmp_path / "a.png", steps=question.step, **options)
    np.testing.assert_array_equal(png, card)
    figure = stepper.figure(trace, question.step, size=SIZE, **options)
    with Image.open(io.BytesIO(figure._repr_png_())) as image:
        assert np.abs(np.asarray(image)[..., :3].astype(int) - card)[:NARRATION_TOP].mean() < 1
    assert squeezed(question.prompt) in words_of(figure)
    assert (squeezed(question.explanation) in words_of(figure)) == (stage == "answer")


@pytest.mark.parametrize(
    ("lesson", "name", "options", "message"),
    [
        ("valley", "a.png", {"why": 40}, "at most 39"),
        ("valley", "a.png", {"why": -1}, "whole number"),
        ("valley", "a.png", {"why": True}, "whole number"),
        ("valley", "a.gif", {"why": 0}, "for .png and .svg"),
        ("valley", "a.pdf", {"question": "ask"}, "for .png and .svg"),
        ("valley", "a.png", {"question": "tell"}, "'ask', 'answer'"),
        ("valley", "a.png", {"question": "ask", "why": 0}, "either why or question"),
        ("valley", "a.svg", {"question": "ask"}, r"has no question. The steps that have one: \d"),
        ("kde", "a.png", {"question": "ask"}, "No step of this run"),
    ],
)
def test_what_cannot_be_shown_is_refused(lesson, name, options, message, tmp_path):
    with pytest.raises(ValueError, match=message):
        stepper.save(stepper.record(lesson, DATA), tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []
