"""Mean shift, hierarchical clustering and Gaussian mixtures."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy.cluster import hierarchy
from sklearn.cluster import MeanShift
from sklearn.metrics import adjusted_rand_score, pairwise_distances
from sklearn.mixture import GaussianMixture

import stepper
from stepper.algorithms.mean_shift import local_means
from stepper.draw.dendrogram import Dendrogram
from stepper.lessons.hierarchical import LINKAGES
from tests.helpers import narration, random_blobs


@pytest.mark.parametrize("seed", range(12))
def test_flat_mean_shift_equals_scikit_learn(seed):
    X = random_blobs(seed, 90)
    trace = stepper.record("mean-shift", X, bandwidth=[None, 1.1, 2.5][seed % 3])
    expected = MeanShift(bandwidth=trace.params["bandwidth"]).fit(X)
    assert_allclose(trace[-1]["modes"], expected.cluster_centers_, atol=1e-9)
    assert_array_equal(trace.labels, expected.labels_)


@pytest.mark.parametrize("seed", range(4))
def test_many_windows_at_once_hold_exactly_their_points(seed):
    X = (
        np.random.default_rng(seed).integers(0, 30, (1500, seed + 1)) + 1e6
    )  # many ties with the rim
    means, counts = local_means(X, X, 5.0, "flat")
    inside = pairwise_distances(X - 1e6) <= 5
    assert_array_equal(counts, inside.sum(axis=1))
    assert_allclose(means, inside @ X / counts[:, None], rtol=1e-12)


@pytest.mark.parametrize(("bandwidth", "clusters"), [(1e-200, 300), (1e200, 1)])
def test_the_bandwidth_sweeps_from_n_modes_to_one(bandwidth, clusters):
    assert len(stepper.record("mean-shift", bandwidth=bandwidth)[-1]["modes"]) == clusters


def test_gaussian_mean_shift_ends_on_the_densitys_peaks():
    x = stepper.load("bimodal").X
    grid = np.linspace(-3, 8, 5000)
    density = np.exp(-((grid - x) ** 2) / 2 / 0.8**2).sum(axis=0)
    peaks = grid[1:-1][(density[1:-1] > density[:-2]) & (density[1:-1] > density[2:])]
    modes = stepper.record("mean-shift", x, kernel="gaussian", bandwidth=0.8)[-1]["modes"]
    assert_allclose(np.sort(modes.ravel()), peaks, atol=0.01)


@pytest.mark.parametrize("linkage", LINKAGES)
@pytest.mark.parametrize("seed", range(8))
def test_merges_equal_scipys(seed, linkage):
    X = random_blobs(seed)
    trace, expected = (
        stepper.record("hierarchical", X, linkage=linkage, k=4),
        hierarchy.linkage(X, linkage),
    )
    assert_allclose(trace[-1]["merges"], expected, rtol=1e-9)
    if linkage != "centroid":  # SciPy cannot cut a tree whose heights fall
        assert adjusted_rand_score(trace.labels, hierarchy.fcluster(expected, 4, "maxclust")) == 1
    tree = Dendrogram(trace[-1]["merges"])
    assert adjusted_rand_score(tree.nodes_after(len(X) - 4), trace.labels) == 1
    assert_array_equal(tree.order, hierarchy.leaves_list(expected))


def test_a_falling_height_is_narrated():
    trace = stepper.record("hierarchical", [(0, 0), (2, 0), (1, 1.8)], linkage="centroid")
    assert_allclose(trace[-1]["merges"][:, 2], [2, 1.8])
    assert "below the last merge, at 2" in narration(trace, 2)


def test_a_cut_through_tied_merges_says_so():
    trace = stepper.record("hierarchical", range(9), linkage="single", k=3)
    assert "Merges tie at height 1" in narration(trace, -1)


def test_the_cuts_height_and_its_k_agree():
    tree = Dendrogram(stepper.record("hierarchical", random_blobs(0))[-1]["merges"])
    assert [tree.clusters_at(tree.cut_height(k)) for k in range(1, tree.n + 1)] == [
        *range(1, tree.n + 1)
    ]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("covariance", ["full", "diag", "spherical"])
@pytest.mark.parametrize("shape", ["stretched", "unequal", "bimodal", "iris"])
def test_each_em_iteration_equals_scikit_learn(shape, covariance):
    trace = stepper.record("gmm", shape, covariance=covariance, floor=0, seed=1)
    X, start = trace.data.X, trace[0]
    forms = {
        "full": lambda C: C,
        "diag": lambda C: C.diagonal(axis1=1, axis2=2),
        "spherical": lambda C: C[:, 0, 0],
    }
    model = GaussianMixture(
        len(start["weights"]),
        covariance_type=covariance,
        reg_covar=0,
        tol=0,
        max_iter=1,
        warm_start=True,
        weights_init=start["weights"],
        means_init=start["means"],
        precisions_init=forms[covariance](np.linalg.inv(start["covariances"])),
    )
    for frame in (trace[step] for step in trace.where("maximise")):
        model.fit(X)
        assert_allclose(frame["means"], model.means_, atol=1e-8)
        assert_allclose(frame["weights"], model.weights_, atol=1e-8)
        assert_allclose(forms[covariance](frame["covariances"]), model.covariances_, atol=1e-8)
    assert trace[-1]["log_likelihood"] == pytest.approx(model.score(X) * len(X))
    assert_array_equal(trace.labels, model.predict(X))


@pytest.mark.parametrize("seed", range(30))
def test_the_likelihood_never_falls_even_at_the_floor(seed):
    X = np.round(random_blobs(seed, 40), seed % 3)
    trace = stepper.record("gmm", X, k=3, init="anywhere", seed=seed, floor=[1e-6, 0.05][seed % 2])
    assert (np.diff(trace.series("log_likelihood")[1:]) > -1e-7).all()


def test_a_collapse_is_narrated_and_a_lower_floor_gives_a_higher_likelihood():
    runs = [
        stepper.record("gmm", [0, 1, 2, 3, 10], init=[1, 10], floor=f)
        for f in (1e-2, 1e-6, 1e-12, 0)
    ]
    variance = np.var([0, 1, 2, 3, 10])
    assert runs[1][-1]["covariances"][1] == pytest.approx(1e-6 * variance)
    assert np.diff([run[-1]["log_likelihood"] for run in runs[:3]]) == pytest.approx(
        [4.6, 6.9], abs=0.02
    )
    assert "Component 1 has gone flat" in narration(runs[1], runs[1].where("collapse")[0])
    assert "raise the floor" in narration(runs[3], -1)


@pytest.mark.parametrize("lesson", ["kmeans", "mean-shift", "hierarchical", "gmm"])
@pytest.mark.parametrize("seed", range(4))
def test_the_default_result_ignores_unit_and_origin(lesson, seed):
    X = random_blobs(seed)
    for moved in (X * 1e-9, X + 1e6):
        assert adjusted_rand_score(*(stepper.record(lesson, Y).labels for Y in (X, moved))) == 1


def test_a_cut_at_an_inversion_is_not_called_a_tie():
    trace = stepper.record("hierarchical", [(0, 0), (2, 0), (1, 1.8)], linkage="centroid", k=2)
    assert "inversion: a merge at height 2 is followed by a lower one, at 1.8" in narration(
        trace, -1
    )
    assert "역전" in narration(trace, -1, "ko")


@pytest.mark.parametrize("linkage", LINKAGES)
def test_on_iris_ties_give_other_pairs_than_scipys_but_the_same_three_clusters(linkage):
    trace = stepper.record("hierarchical", "iris", linkage=linkage)
    ours, theirs = trace[-1]["merges"], hierarchy.linkage(trace.data.X, linkage)
    first = np.flatnonzero((ours[:, :2] != theirs[:, :2]).any(axis=1))[0]
    assert_allclose(ours[: first + 1, 2], theirs[: first + 1, 2], rtol=1e-9)
    assert adjusted_rand_score(trace.labels, hierarchy.fcluster(theirs, 3, "maxclust")) == 1


def test_a_climber_that_does_not_move_is_not_said_to_shift():
    trace = stepper.record("mean-shift", [0.1, 5.3, 9.7], bandwidth=1)
    story = " ".join(narration(trace, step) for step in range(len(trace)))
    assert "none moves" in story
    assert not re.search(r"(than|shifts|is) 0\b|uphill", story)


@pytest.mark.parametrize(
    ("lesson", "params", "english", "korean"),
    [
        ("mean-shift", {"bandwidth": 0}, "Bandwidth (bandwidth)", "대역폭 (bandwidth)"),
        ("hierarchical", {"linkage": "wart"}, "Linkage (linkage)", "연결법 (linkage)"),
        ("gmm", {"floor": 2}, "Floor (floor)", "분산 하한 (floor)"),
        ("gmm", {"init": "any"}, "Start (init)", "시작 (init)"),
    ],
)
def test_a_bad_parameter_is_named_as_its_control_is(lesson, params, english, korean):
    with pytest.raises(ValueError, match=re.escape(english)) as caught:
        stepper.record(lesson, **params)
    assert caught.value.__notes__[0].startswith(korean)
