"""Degenerate point sets, through every lesson, its words and its picture."""

import os
import re
import tracemalloc

import numpy as np
import pytest

import stepper
from stepper.algorithms import neighbours
from stepper.draw.plane import Plane
from stepper.lessons import LESSONS
from stepper.text import LANGUAGES, InputError
from tests.helpers import animator, narrator

SEEDS = int(os.environ.get("STEPPER_SEEDS", 300)) // 300
SCORES = ("silhouette", "dbs")


def groups(rng, n, d, count=3, spread=0.1):
    """In multiples of 2⁻²⁰, which a shift of 1e9 does not round."""
    X = rng.normal(rng.normal(size=(count, d))[np.arange(n) % count], spread)
    return np.round(X * 2**20) / 2**20


SETS = {
    "one column": lambda rng: groups(rng, 30, 1),
    "wide": lambda rng: groups(rng, rng.integers(3, 9), rng.choice([10, 60, 300])),
    "duplicates": lambda rng: groups(rng, 6, 2)[rng.permutation(30) % 6],
    "collinear": lambda rng: groups(rng, 25, 1) * rng.integers(1, 9, rng.integers(2, 9)),
    "coplanar": lambda rng: groups(rng, 25, 2) @ [[1, 0, 2, -1], [0, 1, 3, 1]],
    "constant column": lambda rng: np.insert(groups(rng, 25, rng.integers(1, 3)), 1, 0.1, axis=1),
    "two points": lambda rng: groups(rng, 2, rng.integers(1, 4)),
    "one cluster": lambda rng: groups(rng, 40, 2, 1),
    "fifty clusters": lambda rng: groups(rng, 150, 2, 50, 0.002),
    "outlier": lambda rng: np.vstack([groups(rng, 25, 2), [1e4, 0]]),
    "even steps": lambda rng: np.arange(rng.integers(3, 20))[:, None] * [1.0, 2.0],
    "grid": lambda rng: rng.integers(1, 6, (30, rng.integers(1, 4))).astype(float),
}
UNITS = [(1, 0), (1, 1e9), (1e9, 0), (1e-9, 0), (2.54, -40)]
each_set = pytest.mark.parametrize("name", SETS)
each_lesson = pytest.mark.parametrize("lesson", LESSONS)
each_seed = pytest.mark.parametrize("seed", range(SEEDS))


def assert_told_and_drawn(trace, drawn_in="en"):
    steps = {frame.name: frame.index for frame in trace}.values()
    for frame in (trace[step] for step in steps):
        for fact in {"centroids", "means", "covariances", "places", "density", "V"} & set(frame):
            assert np.isfinite(frame[fact]).all()
        for teller in (narrator(trace, lang) for lang in LANGUAGES):
            said = f"{teller.caption(frame.index).narration} {teller.why(frame, 1)}"
            assert not re.search(r"\b(nan|inf|None)\b|[{}]", said, re.ASCII)
    drawer = animator(trace, drawn_in, (480, 270))
    for step in steps:
        assert drawer.pixels(step, 0.5, focus=1).std() > 0
    low, high = drawer.scene.plot.limits
    assert ((low < drawer.scene.xy) & (drawer.scene.xy < high)).all()


@each_seed
@each_lesson
@each_set
def test_every_lesson_has_a_result_to_tell_and_draw(name, lesson, seed):
    rng = np.random.default_rng([seed, *(name + lesson).encode()])
    scale, shift = UNITS[rng.integers(len(UNITS))]
    trace = stepper.record(lesson, SETS[name](rng) * scale + shift)
    assert_told_and_drawn(trace, str(rng.choice(list(LANGUAGES))))


def result(lesson, X):
    last = stepper.record(lesson, X)[-1]
    if lesson == "kde":
        return last["density"] / last["density"].max()
    if lesson == "valley":
        return last["V"]
    return last[lesson if lesson in SCORES else "labels"]


@each_seed
@each_lesson
@each_set
def test_units_change_no_default_result(name, lesson, seed):
    X = SETS[name](np.random.default_rng(seed))
    expected = result(lesson, X)
    for scale, shift in UNITS[1:]:
        np.testing.assert_allclose(result(lesson, X * scale + shift), expected, atol=1e-3)


@pytest.mark.parametrize(
    ("lesson", "params"),
    [
        ("kmeans", {"k": 50}),
        ("kmeans", {"k": 1}),
        ("dbscan", {"min_samples": 3, "eps": 0.02}),
        ("dbscan", {"eps": 1e-9}),
        ("dbscan", {"eps": 1e9}),
        ("mean-shift", {"bandwidth": 0.02}),
        ("mean-shift", {"bandwidth": 1e9}),
        ("hierarchical", {"k": 50}),
        ("gmm", {"k": 50}),
        ("gmm", {"k": 1}),
        ("level-sets", {"hmult": 0.05}),
        *((score, {"labels": np.arange(150) % 50}) for score in SCORES),
    ],
)
def test_fifty_clusters_one_or_none(lesson, params):
    X = SETS["fifty clusters"](np.random.default_rng(0))
    assert_told_and_drawn(stepper.record(lesson, X, **params))


@pytest.mark.parametrize(
    ("lesson", "X", "params", "message"),
    [
        ("kmeans", [0, 0, 1, 1], {"k": 3}, "only 2 distinct points"),
        ("gmm", [0, 0, 1, 1], {"k": 3}, "only 2 distinct points"),
        ("dbscan", [0, 1], {"eps": 0}, "above 0"),
        ("dbscan", [0, np.inf], {}, "finite"),
        ("level-sets", [[1, 2]] * 3, {}, "every column is constant"),
        ("silhouette", [0, 1], {"labels": [-1, -1]}, "These labels have 0"),
    ],
)
def test_where_there_is_no_answer_a_sentence_says_why(lesson, X, params, message):
    with pytest.raises(InputError, match=message):
        stepper.record(lesson, X, **params)


@pytest.mark.parametrize(
    ("lesson", "shape", "params"),
    [
        *((name, (lesson.max_rows + 1, 2), {}) for name, lesson in LESSONS.items()),
        ("kmeans", (100_000, 2), {"k": 201}),
        ("gmm", (10, 1000), {}),
        ("kde", (10, 501), {}),
        ("level-sets", (20_000, 4), {}),
        ("level-sets", (3001, 7), {}),
        ("silhouette", (20_000, 7), {"labels": "level-sets"}),
    ],
)
def test_a_limit_is_checked_before_any_step(lesson, shape, params, monkeypatch):
    monkeypatch.setattr("stepper.lessons.lesson.record_steps", None)
    with pytest.raises(InputError, match="at most"):
        stepper.record(lesson, np.random.default_rng(0).normal(size=shape), **params)


@pytest.mark.parametrize("few", [0, 2])
def test_neighbours_too_many_for_a_table_are_searched_for(few, monkeypatch):
    monkeypatch.setattr(neighbours, "MOST_PAIRS", 10)
    monkeypatch.setattr(neighbours, "FEW", few)
    X = np.random.default_rng(0).integers(6, size=(200, 2)) / 10
    near = neighbours.neighbourhoods(X, 0.1)
    for point in range(len(X)):
        np.testing.assert_array_equal(near(point), neighbours.within(X, 0.1, point))


def test_laying_out_wide_data_takes_no_table_of_columns_by_columns():
    X = np.random.default_rng(0).normal(size=(5, 5000))
    tracemalloc.start()
    Plane(X, None, False, None)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 20 * X.nbytes


def test_columns_of_a_few_values_are_not_the_first_to_be_drawn():
    rng = np.random.default_rng(0)
    X = np.column_stack([rng.integers(2, size=99), rng.normal(size=(99, 2))])
    assert Plane(X, None, True, None).shown == [1, 2]


def test_the_first_window_and_ellipses_are_in_view():
    shift, mixture = stepper.record("mean-shift", "blobs"), stepper.record("gmm", "blobs")
    for trace, centres, radius in [
        (shift, shift[0]["place"], shift.params["bandwidth"]),
        (mixture, mixture[0]["means"], 2 * mixture[0]["covariances"][0, 0, 0] ** 0.5),
    ]:
        low, high = animator(trace).scene.plot.limits
        assert ((low <= centres - radius) & (centres + radius <= high)).all()
