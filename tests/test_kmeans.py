import itertools
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score

import stepper
from stepper.algorithms.starts import landing_point, plus_plus
from tests.helpers import narration, random_blobs, rectangle_run


def start_of(trace):
    return trace[trace.where("start")[0]]["centroids"]


def assert_follows_scikit_learn(trace):
    X, start = trace.data.X, start_of(trace)
    fit = lambda rounds: KMeans(len(start), init=start, n_init=1, tol=0, max_iter=rounds).fit(X)  # noqa: E731
    for rounds, step in enumerate(trace.where("move"), 1):
        expected = fit(rounds).cluster_centers_
        np.testing.assert_allclose(trace[step]["centroids"], expected, atol=1e-9 * np.ptp(X))
    final = fit(10_000)
    np.testing.assert_array_equal(trace.labels, final.labels_)
    assert trace[-1]["J"] == pytest.approx(final.inertia_, rel=1e-9)


@pytest.mark.parametrize("init", ["k-means++", "points", "anywhere"])
@pytest.mark.parametrize("seed", range(20))
def test_every_iteration_equals_scikit_learn(seed, init):
    X = random_blobs(seed)
    assert_follows_scikit_learn(stepper.record("kmeans", X, k=2 + seed % 5, init=init, seed=seed))


def test_real_tables_equal_scikit_learn(table):
    X = stepper.load(table).X
    start = X[np.random.default_rng(0).choice(len(X), 4, replace=False)]
    start = start + np.random.default_rng(1).normal(0, 1e-3, start.shape)  # or grids give ties
    assert_follows_scikit_learn(stepper.record("kmeans", X, init=start))


def test_transcript():
    trace = rectangle_run([(0, 0), (4, 0)])
    assert trace.names == ("start", "measure", "assign", "move", "measure", "converged")
    assert [frame.get("J") for frame in trace] == [None, None, 2, 1, 1, 1]


def test_the_start_decides_which_fixed_point_is_reached():
    assert rectangle_run([(0, 0), (0, 1)])[-1]["J"] == 16


def test_an_empty_cluster_is_a_narrated_step():
    trace = stepper.record("kmeans", [0, 1, 10, 11], init=[0, 10, 100])
    [step] = trace.where("refill")
    assert trace[step]["centroids"][2, 0] in (1, 11)
    assert "No point chose centroid 2" in narration(trace, step)
    assert np.bincount(trace.labels).min() == 1
    assert_follows_scikit_learn(stepper.record("kmeans", [0, 1, 10, 12], init=[0, 10, 100]))


def test_several_empty_clusters_equal_scikit_learn():
    X = np.random.default_rng(0).normal(size=(200, 2))
    trace = stepper.record("kmeans", X, init=[(0, 0), (50, 0), (60, 0), (70, 0), (80, 0)])
    assert "centroids 1, 2, 3 and 4" in narration(trace, trace.where("refill")[0])
    assert_follows_scikit_learn(trace)


def test_a_cluster_emptied_by_a_refill_is_refilled_in_turn():
    trace = stepper.record("kmeans", [0, 1, 3, 50], init=[1, 30, 500])
    assert trace.names[3:5] == ("refill", "refill")
    assert np.bincount(trace.labels, minlength=3).min() == 1


@pytest.mark.parametrize("seed", range(40))
def test_J_never_rises_and_no_cluster_ends_empty_even_among_duplicates(seed):
    X = np.random.default_rng(seed).integers(0, 3, (14, 2))
    k = 1 + seed % len(np.unique(X, axis=0))
    init = ["anywhere", "points", "previous", "k-means++"][seed % 4]
    trace = stepper.record("kmeans", X, k=k, init=init, seed=seed)
    J = trace.series("J")
    assert (np.diff(J[~np.isnan(J)]) <= 1e-12).all()
    assert set(trace.labels) == set(range(k))


LINE = np.array([[0.0], [1], [10], [11], [20], [21]])


def exact_chances(previous):
    """The chance of each ordered triple of points, straight from the definition."""
    x, chances = LINE.ravel(), {}
    for triple in itertools.product(range(6), repeat=3):
        chance = 1 / 6
        for count in (1, 2):
            if previous:
                weights = abs(x - x[triple[count - 1]])
            else:
                weights = np.min([(x - x[i]) ** 2 for i in triple[:count]], axis=0)
            chance *= weights[triple[count]] / weights.sum()
        chances[triple] = chance
    return chances


@pytest.mark.parametrize(("previous", "one_in_each_pair"), [(False, 0.988), (True, 0.463)])
def test_draws_follow_the_exact_probabilities(previous, one_in_each_pair):
    chances, rng, runs = exact_chances(previous), np.random.default_rng(1), 20_000
    spread = sum(p for triple, p in chances.items() if len({i // 2 for i in triple}) == 3)
    assert spread == pytest.approx(one_in_each_pair, abs=5e-4)
    seen = Counter(
        tuple(
            step.facts["point"]
            for step in plus_plus(LINE, 3, rng, previous)
            if "point" in step.facts
        )
        for _ in range(runs)
    )
    assert all(chances[triple] > 0 for triple in seen)
    common = [triple for triple, p in chances.items() if p * runs >= 5]
    observed, expected = [seen[t] for t in common], [chances[t] * runs for t in common]
    if (rare := runs - sum(expected)) > 1e-6:
        observed, expected = [*observed, runs - sum(observed)], [*expected, rare]
    assert chisquare(observed, expected).pvalue > 0.01


def test_the_point_drawn_is_the_one_that_u_lands_on():
    trace = stepper.record("kmeans", "blobs", k=6, seed=3)
    for frame in (trace[i] for i in trace.where("land")):
        cumulative = np.append(0, frame["probabilities"].cumsum())
        assert cumulative[frame["point"]] <= frame["u"] < cumulative[frame["point"] + 1]
        np.testing.assert_allclose(frame["probabilities"], frame["D"] ** 2 / sum(frame["D"] ** 2))


def test_u_never_lands_on_a_point_with_no_chance():
    chances = np.array([0, *[0.1] * 10, 0])
    assert [landing_point(chances, u) for u in (0, np.nextafter(1, 0))] == [1, 10]


def test_the_random_starts():
    X = stepper.load("moons").X
    is_row = lambda start: [(row == X).all(axis=1).any() for row in start]  # noqa: E731
    assert all(is_row(start_of(stepper.record("kmeans", X, init="points"))))
    anywhere = start_of(stepper.record("kmeans", X, init="anywhere"))
    assert not any(is_row(anywhere))
    assert ((X.min(axis=0) < anywhere) & (anywhere < X.max(axis=0))).all()


def test_the_seed_decides_the_run():
    one, same, other = (start_of(stepper.record("kmeans", seed=seed)) for seed in (4, 4, 5))
    assert np.array_equal(one, same)
    assert not np.array_equal(one, other)


def test_standardising_wine_finds_its_classes():
    def agreement(data):
        runs = [stepper.record("kmeans", data, seed=seed) for seed in range(10)]
        return adjusted_rand_score(data.classes, min(runs, key=lambda run: run[-1]["J"]).labels)

    assert agreement(stepper.load("wine")) == pytest.approx(0.37, abs=0.01)
    assert agreement(stepper.load("wine", standardise=True)) == pytest.approx(0.90, abs=0.02)


def test_k_defaults_to_suit_the_data():
    k = lambda data: stepper.record("kmeans", data).params["k"]  # noqa: E731
    assert [k("smiley"), k("moons"), k("uniform"), k([5, 5, 6])] == [4, 2, 3, 2]


@pytest.mark.parametrize(
    ("params", "message"),
    [
        ({"k": 3}, "only 2 distinct points"),
        ({"k": 0}, "K must be a whole number, 1 or more, not 0"),
        ({"k": 1.5}, "whole number"),
        ({"k": True}, "whole number"),
        ({"k": "2"}, "not '2'"),
        ({"seed": -1}, r"Seed \(seed\) must be"),
        ({"n_init": 0}, r"Tries \(n_init\) must be a whole number, 1 or more"),
        ({"n_init": 2, "seed": 10**20}, "at most 1,000,000,000,000"),
        ({"n_init": 101}, "at most 100"),
        ({"init": "kmeans++"}, "Did you mean “k-means\\+\\+”"),
        ({"init": [[0, 0, 0]]}, "2 finite numbers"),
        ({"init": [[0, np.nan]]}, "2 finite numbers"),
        ({"init": [[0, 0]], "k": 2}, "holds 1 centroid, but K = 2"),
        ({"K": 2}, "Did you mean “k”"),
    ],
)
def test_bad_parameters_are_named(params, message):
    with pytest.raises(ValueError, match=message):
        stepper.record("kmeans", [(0, 0), (1, 1)] * 3, **params)
