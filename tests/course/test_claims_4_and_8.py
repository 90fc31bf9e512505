"""What the prose of notebooks 4a, 4b, 4c and 8 says, against scikit-learn, SciPy or a formula."""

import numpy as np
import pytest
from pytest import approx
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.stats import norm
from sklearn.cluster import DBSCAN, MeanShift
from sklearn.metrics import adjusted_rand_score, silhouette_samples, silhouette_score

from stepper import load, record
from stepper.algorithms.agreement import adjusted_rand_index
from stepper.algorithms.dbs import log_ratios
from stepper.algorithms.gmm import Mixture, expect, maximise
from stepper.algorithms.mean_shift import local_means, weigh

BLOBS = load("blobs", n=120)
TRIANGLE = [(0, 0), (2, 0), (1, 1.8)]


def ari(trace):
    return adjusted_rand_score(trace.data.classes, trace.labels)


def count_modes(h, kernel):
    return len(record("mean-shift", BLOBS, bandwidth=h, kernel=kernel)[-1]["modes"])


def heights(data, name):
    return record("hierarchical", data, k=1, linkage=name)[-1]["merges"][:, 2]


def judged(judge, data, labels):
    return record(judge, data, labels=labels)[-1]


def column(values):
    return np.array(values, dtype=float)[:, None]


# 4a. Mean shift


def test_the_climb_by_hand():
    run = record("mean-shift", [0, 2, 3, 4, 9, 10], bandwidth=2.5)
    assert run[0]["place"] == [0]
    assert [run[i]["place"][0] for i in run.where("shift")] == approx([1, 5 / 3, 2.25])
    assert run[-1]["places"].ravel() == approx([2.25, 2.25, 3, 3, 9.5, 9.5])
    assert run[-1]["modes"].ravel() == approx([2.25, 9.5])
    assert run[-1]["modes"] == approx(MeanShift(bandwidth=2.5).fit(run.data.X).cluster_centers_)


def test_a_gaussian_shift_is_the_gradient_over_the_height():
    y, h = np.array([[1.0, 1.0]]), 0.7
    [mean], [height] = local_means(y, BLOBS.X, h, "gaussian")
    above, below = (weigh(y + d * np.eye(2), BLOBS.X, h, "gaussian") for d in (1e-5, -1e-5))
    gradient = (above - below).sum(axis=1) / 2e-5
    assert mean - y[0] == approx(h**2 * gradient / height)


def test_the_flat_kernel_climbs_parabolas_and_keeps_the_lower_top():
    X, h = column([0, 2, 3, 4, 9, 10]), 2.5

    def land(y):
        return np.maximum(h**2 - (X - y) ** 2, 0).sum()

    [[mean]], [count] = local_means(column([1]), X, h, "flat")
    assert mean - 1 == approx((land(1.001) - land(0.999)) / 0.002 / (2 * count))
    assert land(2.25) < land(3) < 1.1 * land(2.25)
    assert local_means(column([2.25, 3]), X, h, "flat")[1].tolist() == [4, 3]


def test_one_bandwidth_gives_twenty_flat_modes_and_three_gaussian():
    assert count_modes(0.5, "flat") == len(MeanShift(bandwidth=0.5).fit(BLOBS.X).cluster_centers_)
    assert (count_modes(0.5, "flat"), count_modes(0.5, "gaussian")) == (20, 3)


@pytest.mark.parametrize(("kernel", "scale"), [("flat", 2), ("gaussian", 1)])
def test_the_sweep_falls_from_n_to_one_past_a_plateau_at_three(kernel, scale):
    hs = [0.002, *(scale * h for h in (0.5, 0.8, 1.25)), 8]
    assert [count_modes(h, kernel) for h in hs] == [120, 3, 3, 3, 1]


@pytest.mark.parametrize("kernel", ["flat", "gaussian"])
def test_no_bandwidth_finds_the_moons(kernel):
    hs = np.geomspace(0.1, 2, 14)
    assert max(ari(record("mean-shift", "moons", bandwidth=h, kernel=kernel)) for h in hs) < 0.6


# 4b. Hierarchical clustering


@pytest.mark.parametrize(
    ("name", "expected", "labels"),
    [("single", [2, 3, 4], [0, 0, 0, 1]), ("complete", [2, 4, 9], [0, 0, 1, 1])],
)
def test_the_trees_by_hand(name, expected, labels):
    points = [0, 2, 5, 9]
    assert list(heights(points, name)) == list(linkage(column(points), name)[:, 2]) == expected
    assert list(record("hierarchical", points, k=2, linkage=name).labels) == labels


def test_wards_height_is_the_root_of_twice_the_rise_in_cost():
    X = column([0, 2, 5, 9])
    rise = 4 * X.var() - 2 * X[:2].var() - 2 * X[2:].var()
    assert rise == approx(2 * 2 / (2 + 2) * (7 - 1) ** 2)
    assert heights(X, "ward") == approx([2, 4, np.sqrt(2 * rise)])


def test_single_linkage_finds_the_moons_and_ward_does_not():
    moons = load("moons", n=150)
    assert ari(record("hierarchical", moons, linkage="single")) == 1
    assert ari(record("hierarchical", moons, linkage="ward")) < 0.3


def test_the_silhouette_prefers_wards_moons():
    moons = load("moons", n=150)
    runs = (record("hierarchical", moons, linkage=name) for name in ("single", "ward"))
    single, ward = (silhouette_score(moons.X, run.labels) for run in runs)
    assert single < ward


def test_single_linkage_chains_blobs_that_the_others_find():
    blobs = load("blobs", n=200)
    ours = record("hierarchical", blobs, linkage="single").labels
    assert sorted(np.bincount(ours)) == [1, 66, 133]
    assert adjusted_rand_score(ours, fcluster(linkage(blobs.X, "single"), 3, "maxclust")) == 1
    for name in ("complete", "average", "ward"):
        assert ari(record("hierarchical", blobs, linkage=name)) > 0.95


def test_only_centroid_linkage_inverts_the_triangle():
    assert np.hypot(1, 1.8) == approx(2.06, abs=0.005)
    assert heights(TRIANGLE, "centroid") == approx([2, 1.8])
    assert linkage(TRIANGLE, "centroid")[:, 2] == approx([2, 1.8])
    for name in ("single", "complete", "average", "ward"):
        assert np.diff(heights(TRIANGLE, name)) > 0


def test_the_order_of_the_rows_decides_how_a_square_is_cut():
    square = np.array([(0, 0), (1, 0), (0, 1), (1, 1)])
    for rows, axis in ((square, 1), (square[[0, 2, 1, 3]], 0)):
        labels = record("hierarchical", rows, k=2, linkage="complete").labels
        assert list(labels) == list(rows[:, axis])


def test_a_cut_of_single_linkage_is_dbscan_with_one_point():
    theirs = DBSCAN(eps=0.4, min_samples=1).fit_predict(BLOBS.X)
    k = 1 + int((heights(BLOBS, "single") > 0.4).sum())
    ours = record("hierarchical", BLOBS, k=k, linkage="single").labels
    assert adjusted_rand_score(ours, theirs) == 1


# 4c. Gaussian mixtures


def test_the_round_of_em_by_hand():
    run = record("gmm", [0, 2, 4], init=[[1], [3]])
    assert run[0]["covariances"].ravel() == approx([1, 1])
    assert np.exp([-0.5, -4.5]) == approx([0.607, 0.011], abs=5e-4)
    shares = expect(run.data.X, Mixture.of(run[0]))[0][0]
    curves = norm.pdf(run.data.X, [1, 3])
    assert shares == approx(curves[:, 0] / curves.sum(axis=1))
    assert shares == approx([0.982, 0.5, 0.018], abs=5e-4)
    assert run[2]["means"].ravel() == approx([0.715, 3.285], abs=5e-4)


def test_a_mixture_finds_the_stripes_that_kmeans_cuts_from_the_same_start():
    start = [(-1, 1), (0, 0), (2, -1)]
    assert ari(record("kmeans", "stretched", init=start)) < 0.5
    assert ari(record("gmm", "stretched", init=start)) == 1


def test_the_stripes_need_a_full_covariance():
    assert ari(record("gmm", "stretched", k=3, seed=0)) == 1
    for covariance in ("diag", "spherical"):
        assert ari(record("gmm", "stretched", k=3, seed=0, covariance=covariance)) < 0.5


def test_the_two_likeliest_of_five_starts_find_the_unequal_groups():
    fits = [record("gmm", "unequal", k=3, seed=seed) for seed in range(5)]
    assert ari(fits[0]) < 0.7
    fits.sort(key=lambda fit: fit[-1]["log_likelihood"])
    assert [ari(fit) > 0.95 for fit in fits] == [False, False, False, True, True]


def test_the_best_of_ten_tries_finds_the_unequal_groups():
    fits = [record("gmm", "unequal", seed=seed) for seed in range(10)]
    assert ari(max(fits, key=lambda fit: fit[-1]["log_likelihood"])) > 0.95


@pytest.mark.parametrize(("floor", "stated"), [(1e-2, -8.5), (1e-6, -3.9), (1e-12, 3.0)])
def test_the_floor_sets_the_likelihood_of_a_collapsed_fit(floor, stated):
    X = column([0, 1, 2, 3, 10])
    fit = record("gmm", X, init=[[1], [10]], floor=floor)
    density = norm.pdf(X, [1.5, 10], np.sqrt([1.25, floor * X.var()])) @ [0.8, 0.2]
    assert fit[-1]["log_likelihood"] == approx(np.log(density).sum(), abs=1e-3)
    assert round(fit[-1]["log_likelihood"], 1) == stated
    assert list(fit.labels) == [0, 0, 0, 0, 1]


def test_with_no_floor_there_is_no_answer():
    assert record("gmm", [0, 1, 2, 3, 10], init=[[1], [10]], floor=0).names[-1] == "singular"


def test_a_round_of_narrow_em_is_a_round_of_kmeans():
    X, means = column([0, 1, 3, 6]), column([0, 5])
    shares, _ = expect(X, Mixture(np.array([0.5, 0.5]), means, np.full((2, 1, 1), 0.5**2)))
    run = record("kmeans", X, init=means)
    assert run[run.where("move")[0]]["centroids"] == approx(column([0.5, 4.5]))
    assert maximise(X, shares, "spherical").means == approx(column([0.5, 4.5]), abs=1e-3)


def test_the_gallery_uses_ward_and_asks_for_three_uniform_clusters():
    assert record("hierarchical", "uniform").params["linkage"] == "ward"
    assert {record(name, "uniform").params["k"] for name in ("kmeans", "gmm", "hierarchical")} == {
        3
    }


def test_what_the_gallery_is_said_to_show():
    others = ("kmeans", "gmm", "hierarchical", "mean-shift", "level-sets")
    assert record("dbscan", "uniform").labels.max() == 0
    assert all(record(name, "uniform").labels.max() > 0 for name in others)
    assert all(ari(record(name, "moons")) < 0.7 for name in others)
    assert len(set(record("dbscan", "unequal").labels[150:])) == 1
    assert record("dbscan", "bimodal").labels.max() == 2


# 8. Judging a clustering


def test_the_silhouette_by_hand():
    X, labels = column([0, 2, 5, 7, 9]), [0, 0, 0, 1, 1]
    last = judged("silhouette", X, labels)
    assert (list(last["a"][[0, 2]]), list(last["b"][[0, 2]])) == ([3.5, 4], [8, 3])
    assert last["silhouette"][[0, 2]] == approx([4.5 / 8, -0.25])
    assert last["silhouette"] == approx(silhouette_samples(X, labels))


def test_the_parts_of_a_split_blob_have_the_short_bars():
    few = load("blobs", n=45)
    labels = record("kmeans", few, k=4, seed=0).labels
    scores = silhouette_samples(few.X, labels)
    weakest = np.argsort([scores[labels == m].mean() for m in range(4)])[:2]
    assert len(set(few.classes[np.isin(labels, weakest)])) == 1


def test_the_adjusted_rand_index_by_hand():
    ours = adjusted_rand_index(np.array([[2, 1], [0, 3]]))
    assert ours == approx((4 - 2.8) / (6.5 - 2.8))
    assert ours == approx(adjusted_rand_score(list("AAABBB"), [0, 0, 1, 1, 1, 1]))
    assert round(ours, 2) == 0.32


@pytest.mark.parametrize(("name", "stated"), [("kmeans", (0.48, 0.24)), ("dbscan", (0.34, 1))])
def test_the_silhouette_prefers_the_wrong_moons(name, stated):
    run = record(name, "moons")
    kept = run.labels >= 0
    X, classes, labels = run.data.X[kept], run.data.classes[kept], run.labels[kept]
    scores = silhouette_score(X, labels), adjusted_rand_score(classes, labels)
    assert scores == approx(stated, abs=0.005)


def test_the_true_moons_score_less_than_dbscan_for_its_two_noise_points():
    run = record("dbscan", "moons")
    assert np.sum(run.labels < 0) == 2
    assert round(silhouette_score(run.data.X, run.data.classes), 2) == 0.33


def test_only_the_ends_of_the_inner_tips_have_a_negative_dbs():
    moons = load("moons")
    upper, lower = (np.flatnonzero(moons.classes == moon) for moon in (0, 1))
    ends = [upper[moons.X[upper, 1].argmin()], lower[moons.X[lower, 1].argmax()]]
    assert ((moons.X[ends, 0] > -0.5) & (moons.X[ends, 0] < 1.5)).all()
    assert np.flatnonzero(judged("dbs", moons, "classes")["dbs"] <= 0).tolist() == ends
    assert np.flatnonzero(record("dbscan", moons).labels < 0).tolist() == ends
    assert set(silhouette_samples(moons.X, moons.classes).argsort()[:2]) == set(ends)


def test_dbs_by_hand_and_by_the_second_likeliest_cluster():
    tau = np.array([[0.8, 0.1, 0.1], [0.25, 0.5, 0.25], [0.1, 0.6, 0.3]])
    ratios, _ = log_ratios(np.log(tau), np.arange(3))
    assert ratios / np.log(8) == approx([1, 1 / 3, -1 / 3])
    assert np.argsort(tau[2])[-2] == 2


def test_dbs_prefers_the_true_moons():
    means = [judged("dbs", "moons", labels)["mean"] for labels in ("classes", "kmeans")]
    assert means == approx([0.58, 0.41], abs=0.005)


def test_nearly_all_uniform_points_have_a_positive_dbs():
    last = judged("dbs", load("uniform", n=200), "level-sets")
    assert (last["labels"].max() + 1, (last["dbs"] > 0).sum()) == (5, 199)


def test_uniform_points_outscore_the_moons_but_not_the_blobs():
    def scores(shape):
        samples = [load(shape, n=200, seed=seed).X for seed in range(5)]
        return [silhouette_score(X, record("kmeans", X, k=4).labels) for X in samples]

    uniform, moons = scores("uniform"), load("moons")
    assert round(uniform[0], 2) == 0.41
    assert silhouette_score(moons.X, moons.classes) < uniform[0]
    assert min(scores("blobs")) > max(uniform) + 0.1


def test_noise_as_a_cluster_drags_the_silhouette_down():
    X = column([0, 1, 10, 11, -50, 60])
    labels = record("dbscan", X, eps=1, min_samples=2).labels
    assert list(labels) == [0, 0, 1, 1, -1, -1]
    careless = judged("silhouette", X, [0, 0, 1, 1, 2, 2])
    assert (careless["silhouette"][4:] < 0).all()
    assert careless["mean"] == approx(silhouette_score(X, labels))
    assert careless["mean"] == approx(0.42, abs=0.005)
    assert judged("silhouette", X, labels)["mean"] == approx(0.90, abs=0.005)


def test_calling_nearly_everything_noise_earns_a_high_silhouette():
    run = record("dbscan", "blobs", eps=0.1)
    kept = run.labels >= 0
    assert silhouette_score(run.data.X[kept], run.labels[kept]) == approx(0.98, abs=0.005)
    assert 1 - kept.mean() == approx(0.97, abs=0.005)


def test_one_far_point_squeezes_every_other_dbs():
    scores = judged("dbs", [0, 2, 5, 7, 9, 40], [0, 0, 0, 1, 1, 1])["dbs"]
    assert scores[-1] == 1
    assert np.abs(scores[:-1]).max() < 0.05
