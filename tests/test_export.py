import numpy as np
import pytest
from matplotlib.colors import to_rgb
from PIL import Image, ImageSequence

import stepper
from stepper.draw.animator import Animator
from stepper.draw.theme import LIGHT
from stepper.lessons import LESSONS
from tests.helpers import animator, rectangle_run

SIZE = (640, 360)


def read_gif(path):
    with Image.open(path) as gif:
        frames = [
            (np.asarray(f.convert("RGB")), f.info["duration"]) for f in ImageSequence.Iterator(gif)
        ]
    return zip(*frames, strict=True)


@pytest.fixture
def trace():
    return rectangle_run([(0, 0), (4, 0)])


def test_a_gif_has_each_step_and_holds_the_last(trace, tmp_path):
    path = stepper.save(
        trace, tmp_path / "run.gif", lang="ko", size=SIZE, smooth=False, seconds_per_step=0.5
    )
    frames, durations = read_gif(path)
    assert durations == (500,) * 5 + (3000,)
    assert path.read_bytes().endswith(b";")
    for step, frame in enumerate(frames):
        error = np.abs(frame.astype(int) - animator(trace, "ko", SIZE).pixels(step)[..., :3])
        assert error.mean() < 0.5
        assert error.max() < 60


def test_smooth_adds_frames_but_no_time(trace, tmp_path):
    frames, durations = read_gif(
        stepper.save(trace, tmp_path / "a.gif", size=SIZE, seconds_per_step=1)
    )
    assert len(frames) > 4 * len(trace)
    assert sum(durations) == 5000 + 3000


def test_cluster_colours_stay_exact_even_if_they_appear_late(tmp_path):
    X = np.vstack(
        [np.random.default_rng(i).normal((i % 4, i // 4), 0.05, (8, 2)) for i in range(8)]
    )
    trace = stepper.record("dbscan", X, eps=0.3)
    frames, _ = read_gif(stepper.save(trace, tmp_path / "a.gif", steps=[0, -1]))
    seen = set(map(tuple, frames[-1].reshape(-1, 3).tolist()))
    assert {
        tuple(round(255 * part) for part in to_rgb(colour)) for colour in LIGHT.clusters
    } <= seen


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_makes_a_true_gif(lesson, tmp_path):
    trace = stepper.record(lesson, stepper.load("blobs", n=60))
    steps = sorted({trace.names.index(name) for name in trace.names})
    frames, _ = read_gif(
        stepper.save(trace, tmp_path / "a.gif", lang="ko", steps=steps, size=SIZE, smooth=False)
    )
    drawer = animator(trace, "ko", SIZE)
    for step, frame in zip(steps, frames, strict=True):
        assert np.abs(frame.astype(int) - drawer.pixels(step)[..., :3]).mean() < 0.6


def test_every_replay_is_complete_and_identical(tmp_path):
    def one_changing_array(X):
        labels = np.full(len(X), -1)
        for point in range(len(X)):
            labels[point] = point % 2
            yield stepper.Step("label", labels=labels, point=point)

    trace = stepper.record(one_changing_array, [(0, 0), (1, 1), (2, 0)])
    assert [list(frame["labels"]) for frame in trace] == [[0, -1, -1], [0, 1, -1], [0, 1, 0]]
    first, second = (stepper.save(trace, tmp_path / name, size=SIZE) for name in ("a.gif", "b.gif"))
    assert first.read_bytes() == second.read_bytes()
    assert len(next(read_gif(first))) == 3


@pytest.mark.parametrize("size", [(501, 333), (1280, 720), (999, 997), (483, 161), (360, 640)])
@pytest.mark.parametrize("suffix", ["png", "GIF"])
def test_any_size_comes_out_exactly(trace, tmp_path, size, suffix):
    with Image.open(stepper.save(trace, tmp_path / f"a.{suffix}", size=size, steps=2)) as image:
        assert image.size == size


def test_a_png_is_the_last_step_or_a_numbered_series(trace, tmp_path):
    with Image.open(stepper.save(trace, tmp_path / "끝.png", size=SIZE)) as image:
        np.testing.assert_array_equal(image, animator(trace, size=SIZE).pixels(5)[..., :3])
    series = stepper.save(trace, tmp_path / "run.png", steps=range(1, 3), size=SIZE)
    assert [path.name for path in series] == ["run-1.png", "run-2.png"]
    assert len(list(tmp_path.iterdir())) == 3


@pytest.mark.parametrize("name", ["run.gif", "run.png"])
def test_an_interruption_leaves_only_the_earlier_file(trace, tmp_path, monkeypatch, name):
    draw = Animator.pixels

    def interrupted(self, index, *more):
        if index == 3:
            raise KeyboardInterrupt
        return draw(self, index, *more)

    monkeypatch.setattr(Animator, "pixels", interrupted)
    (tmp_path / name).write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        stepper.save(trace, tmp_path / name, steps=range(6), size=SIZE)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("a.bmp", {}, "End its name with one of .gif"),
        ("nowhere/a.gif", {}, "does not exist"),
        ("a.gif", {"lang": "fr"}, "The choices are en, ko"),
        ("a.gif", {"steps": [99]}, "Steps run from 0 to 5"),
        ("a.gif", {"steps": []}, "nothing to save"),
        ("a.gif", {"size": 720}, "size must be"),
        ("a.gif", {"size": (99999, 99999)}, "size must be"),
        ("a.gif", {"seconds_per_step": 0}, "above 0"),
    ],
)
def test_bad_options_are_named_and_nothing_is_written(trace, tmp_path, name, options, message):
    with pytest.raises(ValueError, match=message):
        stepper.save(trace, tmp_path / name, **options)
    assert list(tmp_path.iterdir()) == []
