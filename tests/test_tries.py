"""n_init, and what the last step says of a run's luck."""

import re

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import stepper
from stepper.algorithms.kmeans import kmeans
from stepper.lessons import LESSONS
from stepper.lessons.kmeans_narrator import KMeansNarrator
from stepper.text import LANGUAGES
from tests.helpers import animator, narration, random_blobs, rectangle_run

SCORES = {"kmeans": "J", "gmm": "log_likelihood"}
each_lesson = pytest.mark.parametrize("lesson", SCORES)


def test_kmeans_on_iris_equals_scikit_learns_best():
    trace = stepper.record("kmeans", "iris")
    best = KMeans(3, n_init=10, random_state=0).fit(trace.data.X).inertia_
    assert trace[-1]["J"] == pytest.approx(best) == pytest.approx(78.85, abs=0.005)
    assert "seed 1, with J = 78.85. The worst, seed 0, ended at 142.8." in narration(trace, -1)


@pytest.mark.parametrize(("name", "ari"), [("iris", 0.90), ("unequal", 0.98)])
def test_the_default_mixture_finds_the_classes(name, ari):
    trace = stepper.record("gmm", name)
    assert adjusted_rand_score(trace.data.classes, trace.labels) == pytest.approx(ari, abs=0.01)


@each_lesson
@pytest.mark.parametrize(
    ("params", "seed", "n_init"),
    [
        ({}, 0, 10),
        ({"k": 2, "init": None, "seed": None}, 0, 10),
        ({"seed": 0}, 0, 1),
        ({"init": "k-means++"}, 0, 1),
        ({"seed": 4, "n_init": 3}, 4, 3),
        ({"init": [(0, 0), (1, 1)], "n_init": 5}, 0, 1),
    ],
)
def test_the_params_remake_the_run(lesson, params, seed, n_init):
    data = stepper.load("moons", n=40)
    trace = stepper.record(lesson, data, **params)
    assert (trace.params["seed"], trace.params["n_init"]) == (seed, n_init)
    assert (trace.names[-1] == "best") == (n_init > 1)
    is_placed = isinstance(params.get("init"), list)
    assert LESSONS[lesson].idle(data, trace.params) == ("n_init",) * is_placed
    again = stepper.record(lesson, data, **trace.params)
    assert again.names == trace.names
    np.testing.assert_equal(dict(again[-1]), dict(trace[-1]))


def test_one_try_is_the_plain_algorithm():
    trace = stepper.record("kmeans", "iris", seed=5)
    assert trace.names == tuple(step.name for step in kmeans(trace.data.X, 3, "k-means++", 5))


@pytest.mark.parametrize(
    ("lesson", "rows", "n_init"),
    [
        ("kmeans", 10_000, 10),
        ("kmeans", 25_000, 4),
        ("kmeans", 100_000, 1),
        ("gmm", 2500, 10),
        ("gmm", 100_000, 1),
    ],
)
def test_large_data_gets_fewer_tries(lesson, rows, n_init):
    data = stepper.load("blobs", n=rows)
    assert LESSONS[lesson].settle(data)["n_init"] == n_init


@each_lesson
@pytest.mark.parametrize("seed", range(8))
def test_the_run_shown_is_the_best_of_the_seeds_run_alone(lesson, seed):
    X, params = random_blobs(seed, 60).round(seed % 2), {"k": 3, "init": "points"}
    trace = stepper.record(lesson, X, seed=seed, n_init=4, **params)
    runs = {s: stepper.record(lesson, X, seed=s, **params) for s in range(seed, seed + 4)}
    scores = np.array([run[-1][SCORES[lesson]] for run in runs.values()])
    collapsed = np.array(["collapse" in run.names for run in runs.values()])
    assert_array_equal(trace[-1]["tries"], scores)
    assert_array_equal(trace[-1]["collapsed"], collapsed)
    won = runs[trace[-1]["seed"]]
    assert trace.names[:-1] == won.names
    assert_array_equal(trace.labels, won.labels)
    if not collapsed.all():
        best = scores.min() if lesson == "kmeans" else scores[~collapsed].max()
        assert trace[-1][SCORES[lesson]] == pytest.approx(best)


def test_a_collapsed_run_loses_despite_its_higher_likelihood():
    trace = stepper.record("gmm", "iris", k=6, init="anywhere", n_init=3)
    assert (trace[-1]["seed"], trace[-1]["tries"].argmax()) == (0, 1)
    assert "rules out 1 (hollow)" in narration(trace, -1)


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("floor", "said"), [(1e-6, "All 10 collapsed"), (0, "no finite answer")])
def test_when_every_try_collapses_the_last_step_says_so(floor, said, lang):
    trace = stepper.record("gmm", [0, 1, 2, 3, 1000], k=2, floor=floor)
    assert said in narration(trace, -1)
    assert animator(trace, lang).pixels(len(trace) - 1).std() > 0


def test_a_stuck_run_says_so_with_numbers():
    for trace, ours, better in [
        (rectangle_run([(0, 0), (0, 1)]), "J = 16", "J falls to 1."),
        (stepper.record("kmeans", "iris", seed=0), "J = 142.8", "seed 1, J falls to 78.85."),
        (stepper.record("gmm", "unequal", seed=0), "at −836.4", "reaches −745.5."),
    ]:
        assert re.search(f"{ours}.*stuck in a poor local optimum.*{better}", narration(trace, -1))
        assert "국소 최적해" in narration(trace, -1, "ko")


def test_the_best_of_a_few_poor_tries_is_still_stuck():
    grid = np.array([(x, y) for x in range(3) for y in range(3)]).repeat(8, axis=0)
    X = np.random.default_rng(0).normal(grid, 0.03)
    assert "stuck" in narration(stepper.record("kmeans", X, k=9, init="points", n_init=2), -1)
    assert "stuck" not in narration(stepper.record("kmeans", X, k=9), -1)


@each_lesson
@pytest.mark.parametrize("seed", range(10))
def test_a_run_is_called_stuck_only_if_the_seed_named_does_better(lesson, seed):
    X, fact = random_blobs(seed, 50), SCORES[lesson]
    trace = stepper.record(lesson, X, k=3, init="anywhere", seed=seed)
    named = re.search(r"stuck.*seed (\d+)", narration(trace, -1))
    seeds = [int(named[1])] if named else range(10)
    rivals = [stepper.record(lesson, X, k=3, seed=s) for s in seeds]
    if not named:
        rivals = [run for run in rivals if "collapse" not in run.names]
    ours, theirs = trace[-1][fact], np.array([run[-1][fact] for run in rivals])
    gains = np.log(ours / theirs) if lesson == "kmeans" else (theirs - ours) / len(X)
    assert (gains > 0.05).any() == bool(named)


def test_a_perfect_fit_is_not_stuck_on_its_rounding():
    X = np.repeat([0.1, 0.7, 1.3], 7)
    for seed in range(5):
        assert "stuck" not in narration(stepper.record("kmeans", X, init="anywhere", seed=seed), -1)


def test_only_the_last_step_looks_for_a_better_run_and_not_on_large_data(monkeypatch):
    monkeypatch.setattr(KMeansNarrator, "run_from", None)
    trace = stepper.record("kmeans", "iris", seed=0)
    assert all(narration(trace, step) for step in range(len(trace) - 1))
    X = np.repeat(np.eye(3), 25_000, axis=0)
    assert "Another start might end lower" in narration(stepper.record("kmeans", X), -1)


def test_a_collapsed_fit_says_so_at_its_end_and_does_not_wish_for_more_likelihood():
    said = narration(stepper.record("gmm", [0, 1, 2, 3, 10], init=[[1.5], [10]]), -1)
    assert ("collapsed" in said, "might end higher" in said) == (True, False)
