"""Every lesson's defaults, on rounded, repeated and outlying data."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.metrics import adjusted_rand_score, homogeneity_score

import stepper
from stepper.algorithms.rounding import step_to_bridge
from stepper.data.shapes import SHAPES
from stepper.export.overviews import CLUSTERINGS
from stepper.lessons import LESSONS
from tests.test_awkward import assert_told_and_drawn

CENTRES = np.array([(0, 0), (12, 0), (6, 11)])
TIED_CORE = np.transpose(
    [[12, 27, 23, 11, 15, 20, 9, 12, 22, 0, 6, 23, 8], [5, 5, 3, 3, 3, 1, 1, 1, 2, 5, 4, 3, 3]]
)
# Each spoils three clear blobs. Rows added at the end are strays, and belong to none.
SPOILED = {
    "rounded": lambda X, y: (X.round(), y),
    "repeated": lambda X, y: (X[:75].repeat(6, axis=0), y[:75].repeat(6)),
    "some repeated": lambda X, y: (np.vstack([X, *[X[:6]] * 9]), np.hstack([y, *[y[:6]] * 9])),
    "a far point": lambda X, y: (np.vstack([X, (99999, 99999)]), y),
    "a far value": lambda X, y: (np.vstack([X, (-99999, 3)]), y),
    "all three": lambda X, y: (np.vstack([X.round(), X.round(), (3, 9999)]), np.tile(y, 2)),
}
each_spoiling = pytest.mark.parametrize("spoiling", SPOILED)
each_seed = pytest.mark.parametrize("seed", range(3))


def blobs(seed, each=50):
    groups = np.arange(3 * each) % 3
    return np.random.default_rng(seed).normal(CENTRES[groups]), groups


@each_seed
@each_spoiling
@pytest.mark.parametrize("lesson", CLUSTERINGS)
def test_clear_groups_are_found(lesson, spoiling, seed):
    X, groups = SPOILED[spoiling](*blobs(seed))
    has_stray = len(X) > len(groups)
    params = {"k": 4} if has_stray and lesson in ("kmeans", "gmm", "hierarchical") else {}
    labels = stepper.record(lesson, X, **params).labels
    is_thin = lesson == "dbscan" and "repeated" in spoiling  # it calls the rims of blobs noise
    least = 0.8 if is_thin else 0.9
    assert adjusted_rand_score(groups, labels[: len(groups)]) > least
    assert lesson == "dbscan" or labels.min() == 0


@each_seed
@pytest.mark.parametrize("lesson", CLUSTERINGS)
def test_a_coarse_column_neither_cuts_groups_nor_mixes_them(lesson, seed):
    X, groups = blobs(seed)
    X[:, 1] = 2 * (X[:, 1] / 2).round()
    labels = stepper.record(lesson, X).labels
    assert homogeneity_score(groups[labels >= 0], labels[labels >= 0]) == pytest.approx(1)
    assert adjusted_rand_score(groups, labels) > 0.95


def rounded(steps, each=50):
    def make(seed):
        X, groups = blobs(seed, each)
        for column, step in zip(X.T, steps, strict=True):
            column[:] = step * (column / step).round() if step else column
        return X, groups

    return make


def rated(seed):
    rng, groups = np.random.default_rng(seed), np.arange(600) % 3
    ratings = rng.normal(np.take([2, 4, 3], groups), 0.9).round().clip(1, 5)
    return np.column_stack([rng.normal(10 + 20 * groups, 2), ratings]), groups


def whole_numbers(seed):
    groups = np.arange(150) % 2
    return np.random.default_rng(seed).normal(7 * groups, 0.6).round(), groups


COARSE = {
    "few rows": rounded((0, 2), 15),
    "many rows": rounded((0, 1), 400),
    "one column": rounded((0, 3)),
    "both columns": rounded((3, 3)),
    "unlike steps": rounded((1, 2)),
    "minutes and ratings": rated,
    "whole numbers": whole_numbers,
}


@each_seed
@pytest.mark.parametrize("name", COARSE)
@pytest.mark.parametrize("lesson", ["dbscan", "mean-shift"])
def test_a_default_length_bridges_the_step_of_rounding_in_any_unit(lesson, name, seed):
    X, groups = COARSE[name](seed)
    labels = stepper.record(lesson, X).labels
    assert adjusted_rand_score(groups, labels) > 0.95
    for unit in (1e-7, 1 / 60, 2.54e5):
        assert adjusted_rand_score(labels, stepper.record(lesson, X * unit).labels) == 1


def test_groups_with_one_rating_unused_between_them_stay_apart():
    ratings = np.repeat([1, 2, 4, 5], 20)
    for lesson in ("dbscan", "mean-shift"):
        assert adjusted_rand_score(ratings > 3, stepper.record(lesson, ratings).labels) == 1


def test_a_few_odd_rows_do_not_chain_categories():
    cylinders = np.repeat([3, 4, 5, 6, 8], [4, 200, 3, 90, 100])
    X = np.column_stack([np.random.default_rng(0).normal(size=len(cylinders)), cylinders])
    assert adjusted_rand_score(cylinders, stepper.record("dbscan", X).labels) > 0.9


def test_tight_groups_at_even_doses_are_not_stripes():
    groups = np.arange(160) % 8
    X = np.column_stack([np.random.default_rng(0).normal(40 * (groups // 4), 0.7), groups % 4 * 10])
    labels = stepper.record("dbscan", X).labels
    assert adjusted_rand_score(groups[labels >= 0], labels[labels >= 0]) > 0.9


@pytest.mark.parametrize("shape", SHAPES)
def test_unrounded_data_has_no_step_even_if_its_rows_repeat(shape):
    X = stepper.load(shape).X
    assert step_to_bridge(X, 0) == step_to_bridge(X[:40].repeat(6, axis=0), 0) == 0


@pytest.mark.parametrize("far", [(1e9, 3), (1e12, 1e12), (3, -1e30)])
def test_a_very_far_point_is_no_end_of_the_default_valley(far):
    X, groups = blobs(0)
    i, j = stepper.record("valley", np.vstack([X, far]))[-1]["pair"]
    assert max(i, j) < len(X) and groups[i] != groups[j]


@pytest.mark.parametrize("far", [(1e9, 3), (1e12, 1e12)])
@pytest.mark.parametrize("graph", ["delaunay", "pairs"])
def test_level_sets_sees_past_a_very_far_point(graph, far):
    X, groups = blobs(0)
    labels = stepper.record("level-sets", np.vstack([X, far]), graph=graph).labels
    assert (adjusted_rand_score(groups, labels[:-1]), labels.min()) == (1, 0)


@each_seed
@each_spoiling
def test_densities_and_scores_see_the_groups(spoiling, seed):
    X, groups = SPOILED[spoiling](*blobs(seed))
    assert (stepper.record("kde", X)[-1]["h"] < 3).all()  # a quarter of the way between two
    valley = stepper.record("valley", X)[-1]
    assert not valley["joined"]
    assert len(set(groups[list(valley["pair"])])) == 2
    labels = np.append(groups, [0] * (len(X) - len(groups)))
    assert (stepper.record("dbs", X, labels=labels)[-1]["dbs"][: len(groups)] > 0).all()
    assert stepper.record("silhouette", X)[-1]["mean"] > 0.5


@pytest.mark.parametrize("lesson", LESSONS)
def test_such_data_is_told_and_drawn(lesson):
    assert_told_and_drawn(stepper.record(lesson, SPOILED["all three"](*blobs(0, 15))[0]))


def minutes_and_ratings(seed):
    rng = np.random.default_rng(seed)
    n = rng.integers(10, 40)
    return np.column_stack([rng.integers(0, 30, n), rng.integers(1, 6, n)])


@pytest.mark.parametrize("X", [TIED_CORE, *map(minutes_and_ratings, range(40))])
def test_level_sets_allocates_every_point_beside_a_tied_column_in_any_units(X):
    trace = stepper.record("level-sets", X)
    assert trace.labels.min() == 0
    for score in (trace[step] for step in trace.where("score")):
        assert np.isfinite(score["z"]).all()  # no core's density has shrunk to a sliver
    for units in ((60, 1), (1e-7, 1e5)):
        assert (
            adjusted_rand_score(trace.labels, stepper.record("level-sets", X * units).labels) == 1
        )


@pytest.mark.parametrize("params", [{}, {"kernel": "t7"}, {"adaptive": True}, {"graph": "pairs"}])
def test_level_sets_gives_a_far_point_to_the_cluster_on_its_side(params):
    x = np.random.default_rng(0).normal(size=(40, 2))
    X = np.vstack([x, np.subtract((12, 0), x), (3000, 0), (-3000, 0)])
    trace = stepper.record("level-sets", X, **params)
    assert list(trace.labels[-2:]) == [trace.labels[40], trace.labels[0]]


def test_a_tie_to_within_rounding_is_a_tie_for_dbs():
    X = np.array([(0, 0.3), (1, 0.3), (2, 0.3), (8, 1), (9, 2), (10, 3)])
    exact = stepper.record("dbs", X, labels=[0, 0, 0, 1, 1, 1])[-1]["dbs"]
    X[0, 1] = 0.1 + 0.2
    assert_allclose(stepper.record("dbs", X, labels=[0, 0, 0, 1, 1, 1])[-1]["dbs"], exact)


@pytest.mark.parametrize("unit", [1, 1e-6, 1e6])
@pytest.mark.parametrize("strays", [[], [(5, 5)], [(99999, 0)], [(5, 5), (-3, 2), (9, -4)]])
def test_dbscan_keeps_stacks_of_copies_apart_and_calls_strays_noise(strays, unit):
    X = np.array([(0, 0)] * 6 + [(1, 0)] * 6 + [(0, 1)] * 6 + strays) * unit
    expected = [0] * 6 + [1] * 6 + [2] * 6 + [-1] * len(strays)
    assert_array_equal(stepper.record("dbscan", X).labels, expected)


@pytest.mark.parametrize("unit", [1, 1e-6, 1e6])
def test_mean_shift_keeps_stacks_of_copies_apart(unit):
    X = np.array([(0, 0)] * 6 + [(1, 0)] * 6 + [(0, 1)] * 6 + [(99999, 0)]) * unit
    trace = stepper.record("mean-shift", X)
    assert trace.params["bandwidth"] == pytest.approx(unit / 2)
    assert sorted(np.bincount(trace.labels)) == [1, 6, 6, 6]


@pytest.mark.parametrize("covariance", ["full", "diag", "spherical"])
@pytest.mark.parametrize("params", [{}, {"seed": 0}])
def test_one_far_value_does_not_collapse_a_mixture(params, covariance):
    X = np.vstack([blobs(0, 100)[0], (99999, 99999)])
    trace = stepper.record("gmm", X, k=4, covariance=covariance, **params)
    assert sorted(np.bincount(trace.labels)) == [1, 100, 100, 100]
    assert [trace[step]["component"] for step in trace.where("collapse")] == [trace.labels[-1]]


@pytest.mark.parametrize("far", [1e5, 1e9, 1e14])
@pytest.mark.parametrize("floor", [1e-6, 1e-13, 0])
@pytest.mark.parametrize("k", [1, 3])
def test_a_component_may_stretch_to_a_far_point(k, floor, far):
    X = np.vstack([blobs(0, 20)[0], (far, far)])
    trace = stepper.record("gmm", X, k=k, init="points", floor=floor)
    assert np.isfinite(trace[-1]["covariances"]).all()
    assert trace.names[-1] == "converged" or (floor, trace.names[-1]) == (0, "singular")
