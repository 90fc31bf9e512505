import numpy as np
import pytest
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score
from sklearn.neighbors import NearestNeighbors

import stepper
from stepper.algorithms import neighbours
from stepper.algorithms.k_distance import k_distances
from stepper.draw.dbscan_roles import FRONTIER, ROLES, Roles
from tests.helpers import narration, narrator, random_blobs


def assert_equals_scikit_learn(data, **params):
    trace = stepper.record("dbscan", data, **params)
    expected = DBSCAN(algorithm="kd_tree", **trace.params).fit(trace.data.X)
    np.testing.assert_array_equal(trace.labels, expected.labels_)
    np.testing.assert_array_equal(np.flatnonzero(trace[-1]["core"]), expected.core_sample_indices_)
    return trace


@pytest.mark.parametrize("seed", range(40))
def test_random_blobs_equal_scikit_learn(seed):
    eps = np.random.default_rng(seed).uniform(0.2, 3)
    assert_equals_scikit_learn(random_blobs(seed), eps=eps, min_samples=1 + seed % 8)


@pytest.mark.parametrize("seed", range(40))
def test_grids_full_of_ties_equal_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = np.round(rng.integers(0, 25, (200, 1 + seed % 3)) * 0.1 + rng.integers(0, 30), 1)
    assert_equals_scikit_learn(X, eps=rng.choice([0.1, 0.2, 0.3, 0.5]), min_samples=2 + seed % 6)


def test_real_tables_equal_scikit_learn(table):
    trace = assert_equals_scikit_learn(table)
    for factor, min_samples in [(0.5, 3), (0.75, 4), (1.5, 12)]:
        eps = float(f"{trace.params['eps'] * factor:.2g}")
        assert_equals_scikit_learn(trace.data, eps=eps, min_samples=min_samples)


def test_neighbourhoods_too_large_to_tabulate_give_the_same_run(monkeypatch):
    monkeypatch.setattr(neighbours, "MOST_PAIRS", 10)
    monkeypatch.setattr(neighbours.KDTree, "query_pairs", None)  # so that no table can be built
    assert_equals_scikit_learn("moons", eps=0.1)


@pytest.mark.parametrize("seed", range(4))
def test_wide_data_full_of_ties_and_copies_equals_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    X = rng.integers(0, 2, (1200, 13 + seed)) * 0.1 + 1000 * rng.integers(0, 2, (1200, 1))
    trace = assert_equals_scikit_learn(X, eps=[0.1, 0.02**0.5][seed % 2], min_samples=3)
    assert 0 < trace[-1]["core"].mean() < 1
    expected = NearestNeighbors(algorithm="kd_tree").fit(X).kneighbors(X, 3)[0][:, -1]
    np.testing.assert_allclose(k_distances(X, 3), expected)
    assert_equals_scikit_learn(X)


def test_transcript_with_noise_turning_into_border():
    trace = stepper.record("dbscan", [0, 1, 2, 9], eps=1, min_samples=3)
    roles = Roles(trace)
    told = [(f.name, "".join(ROLES[role][0] for role in roles.at(f))) for f in trace]
    assert told == [
        ("start", "uuuu"),
        ("noise", "nuuu"),
        ("seed", "nfuu"),
        ("core", "fcfu"),
        ("rescue", "bcfu"),
        ("border", "bcbu"),
        ("close", "bcbu"),
        ("noise", "bcbn"),
        ("done", "bcbn"),
    ]
    assert "core point 1 reaches it, so it turns into a border point" in narration(trace, 4)


def test_the_frontier_drawn_is_the_frontier_counted():
    trace = stepper.record("dbscan", "unequal")
    roles = Roles(trace)
    assert [(roles.at(frame) == FRONTIER).sum() for frame in trace] == list(trace.series("waiting"))


@pytest.mark.parametrize(
    ("values", "eps", "min_samples", "labels"),
    [
        (range(30), 1, 3, [0] * 30),
        ([0, 1, 2, 4, 8, 12, 14, 16], 4, 4, [0, 0, 0, 0, 0, 1, 1, 1]),
        ([0, 1, 2], 1, 3, [0, 0, 0]),
        ([0, 1, 2], 1, 4, [-1, -1, -1]),
    ],
)
def test_small_cases_worked_by_hand(values, eps, min_samples, labels):
    assert list(stepper.record("dbscan", values, eps=eps, min_samples=min_samples).labels) == labels


def test_a_contested_border_point_stays_with_the_first_cluster():
    values = [0, 1, 2, 4, 8, 12, 14, 15, 16]
    trace, back = (
        stepper.record("dbscan", v, eps=4, min_samples=4) for v in (values, values[::-1])
    )
    assert trace.labels[4] == trace.labels[0]
    assert back.labels[4] == back.labels[0]
    story = " ".join(narration(trace, step) for step in range(len(trace)))
    assert "Point 4 is in reach too, but stays with cluster 0, which reached it first" in story
    assert "Cluster 1 reaches it too" in narrator(trace).why(trace[-1], 4)


def test_a_comparison_never_reads_as_equal_when_it_is_not():
    trace = stepper.record("dbscan", [0.3, 0.4], eps=0.1, min_samples=2)
    assert "0.10000000000000003 > 0.1." in narration(trace, 1)


def test_a_point_is_core_exactly_when_its_k_distance_is_within_eps():
    trace = stepper.record("dbscan", "unequal", min_samples=7)
    assert np.array_equal(k_distances(trace.data.X, 7) <= trace.params["eps"], trace[-1]["core"])


@pytest.mark.parametrize("shape", ["blobs", "moons", "rings", "smiley"])
def test_the_default_eps_finds_the_shapes(shape):
    trace = stepper.record("dbscan", shape)
    assert adjusted_rand_score(trace.data.classes, trace.labels) > 0.93


@pytest.mark.parametrize("seed", range(15))
def test_the_default_result_ignores_unit_and_origin(seed):
    X = np.round(random_blobs(seed), 1 + seed % 2)
    labels = stepper.record("dbscan", X).labels
    for moved in (X * 1e-9, X * 7.3, X + 1e6):
        np.testing.assert_array_equal(stepper.record("dbscan", moved).labels, labels)


@pytest.mark.parametrize("eps", [0, -1, np.inf, np.nan, "0.3"])
def test_a_bad_eps_is_named(eps):
    with pytest.raises(ValueError, match="must be a number above 0"):
        stepper.record("dbscan", eps=eps)
