"""What the prose of notebooks 1 to 3 states, on the data that their cells use."""

from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.optimize import linprog
from scipy.spatial.distance import cdist
from sklearn.cluster import DBSCAN, KMeans
from sklearn.metrics import adjusted_rand_score, silhouette_samples, silhouette_score

from stepper import load, record
from stepper.algorithms.k_distance import k_distances, knee

PAIRS = np.array([0, 1, 10, 11, 20, 21])
CENTRES = np.array(list(product([0, 10, 20], [0, 6, 12])))
NINE = np.random.default_rng(0).normal(CENTRES.repeat(20, axis=0), 0.6)
STRAY = np.vstack([load("blobs", n=150).X, (14, 2)])


def costs(trace):
    return [trace[step]["J"] for step in trace.stating("J")]


def start_of(trace):
    return trace[trace.where("start")[0]]["centroids"]


def class_means(data):
    return np.array([data.X[data.classes == c].mean(axis=0) for c in np.unique(data.classes)])


def best_of_ten(data, k):
    return min((record("kmeans", data, k=k, seed=s) for s in range(10)), key=lambda t: t[-1]["J"])


def silhouettes(X):
    return {k: silhouette_score(X, best_of_ten(X, k).labels) for k in range(2, 9)}


def finds_all_nine(trace):
    return adjusted_rand_score(np.arange(9).repeat(20), trace.labels) == 1


def dbscan(data, eps, min_samples):
    """Our run, once scikit-learn has agreed with it."""
    trace = record("dbscan", data, eps=eps, min_samples=min_samples)
    theirs = DBSCAN(eps, min_samples=min_samples, algorithm="kd_tree").fit_predict(trace.data.X)
    assert trace.labels.tolist() == theirs.tolist()
    return trace


# 1. K-Means


def test_the_road_goes_as_worked_by_hand():
    trace = record("kmeans", [0, 2, 4, 9, 11], init=[0, 6])
    assert costs(trace) == [42, 28, 21, 10]
    assert [trace[s]["centroids"].ravel().tolist() for s in trace.where("move")] == [
        [1, 8],
        [2, 10],
    ]


@pytest.mark.parametrize(("second", "J"), [((0, 1), 16), ((4, 0), 1)])
def test_the_start_decides_the_rectangle(second, J):
    X, init = np.array([(0, 0), (0, 1), (4, 0), (4, 1)]), np.array([(0, 0), second])
    assert record("kmeans", X, init=init)[-1]["J"] == J
    assert KMeans(2, init=init, n_init=1).fit(X).inertia_ == pytest.approx(J)


def test_a_centroid_that_serves_two_blobs_stays_stuck():
    assert record("kmeans", "blobs", init="points", seed=3)[-1]["J"] < 220
    assert record("kmeans", "blobs", init=[(-0.5, 0), (0.5, 0), (3, 2)])[-1]["J"] > 800


def test_the_opening_run_begins_with_two_centroids_in_one_group():
    trace = record("kmeans", "blobs", k=3, init="points", seed=3)
    rows = cdist(trace[0]["centroids"], trace.data.X).argmin(axis=1)
    assert len(set(trace.data.classes[rows])) == 2
    assert (np.diff(costs(trace)) < 0).all()


def test_the_median_beats_the_mean_on_plain_distances():
    us = np.arange(-2, 11, 0.5)
    gaps = abs(np.array([0, 0, 9]) - us[:, None])
    plain, squared = gaps.sum(axis=1), (gaps**2).sum(axis=1)
    assert (us[plain.argmin()], plain.min(), plain[us == 3]) == (0, 9, 12)
    assert us[squared.argmin()] == 3


def test_the_empty_cluster_takes_the_point_at_13():
    trace = record("kmeans", [0, 1, 10, 13], init=[0, 10, 25])
    assert costs(trace)[:2] == [10, 1]
    theirs = KMeans(3, init=[[0], [10], [25]], n_init=1).fit_predict(trace.data.X)
    assert trace.labels.tolist() == theirs.tolist() == [0, 0, 1, 2]


def test_the_cost_prefers_cutting_across_the_long_groups():
    data = load("stretched")
    means = class_means(data)
    trace = record("kmeans", data, init=means)
    assert round(((data.X - means[data.classes]) ** 2).sum()) == 984
    assert trace[-1]["J"] < 700
    assert adjusted_rand_score(data.classes, trace.labels) < 0.5


def test_no_start_finds_the_long_groups():
    data = load("stretched")
    runs = (record("kmeans", data, init="points", seed=seed) for seed in range(30))
    assert max(adjusted_rand_score(data.classes, run.labels) for run in runs) < 0.5


def test_a_mixture_finds_the_long_groups_exactly():
    data = load("stretched")
    assert adjusted_rand_score(data.classes, record("gmm", data).labels) == 1


def test_kmeans_cuts_the_loose_group_and_joins_the_tight_ones():
    data = load("unequal")
    labels = record("kmeans", data, k=3).labels
    assert len(set(labels[data.classes > 0])) == 1
    assert np.sort(np.bincount(labels[data.classes == 0]))[-2] > 50


def test_proline_decides_the_raw_wine():
    wine = load("wine")
    variances = wine.X.var(axis=0)
    assert f"{variances[wine.columns.index('proline')] / variances.sum():.1%}" == "99.8%"
    raw = record("kmeans", wine, k=3, init="points")
    assert (cdist(wine.X[:, -1:], raw[-1]["centroids"][:, -1:]).argmin(axis=1) == raw.labels).all()


@pytest.mark.parametrize(("standardise", "ari"), [(False, 0.37), (True, 0.90)])
def test_standardising_brings_out_the_varieties(standardise, ari):
    wine = load("wine", standardise=standardise)
    trace = record("kmeans", wine, k=3, init="points")
    assert wine.X.shape == (178, 13)
    assert round(adjusted_rand_score(wine.classes, trace.labels), 2) == ari
    assert trace[-1]["J"] == pytest.approx(best_of_ten(wine, 3)[-1]["J"])


# 2. K-Means++


def test_the_opening_run_splits_some_groups_and_joins_others():
    labels = record("kmeans", NINE, k=9, init="points", seed=0).labels.reshape(9, 20)
    assert sum(len(set(group)) > 1 for group in labels) > 1
    assert np.bincount(labels.ravel()).max() >= 40


def test_the_lottery_finds_all_nine_often_but_not_always():
    lottery, points = (
        np.mean([finds_all_nine(record("kmeans", NINE, k=9, init=init, seed=s)) for s in range(30)])
        for init in ("k-means++", "points")
    )
    assert points < 0.5 < lottery < 1


def test_one_of_the_suggested_seeds_misses_a_group():
    assert not all(finds_all_nine(record("kmeans", NINE, k=9, seed=s)) for s in range(1, 9))


@pytest.mark.parametrize(("init", "found"), [("k-means++", 73), ("previous", 17), ("points", 9)])
def test_how_many_of_a_hundred_seeds_find_all_nine(init, found):
    runs = (record("kmeans", NINE, k=9, init=init, seed=s) for s in range(100))
    assert sum(map(finds_all_nine, runs)) == found


def test_the_tickets_are_as_worked_by_hand():
    trace = record("kmeans", PAIRS, k=3, seed=2)
    second, third = (trace[step]["probabilities"] for step in trace.where("weigh"))
    assert start_of(trace).ravel()[:2].tolist() == [21, 0]
    assert second * 1063 == pytest.approx([441, 400, 121, 100, 1, 0])
    assert third * 202 == pytest.approx([0, 1, 100, 100, 1, 0])


def test_only_the_previous_rule_gives_a_large_chance_beside_an_earlier_centroid():
    runs = [record("kmeans", PAIRS, k=3, init=init, seed=2) for init in ("previous", "k-means++")]
    assert [start_of(run).ravel()[:2].tolist() for run in runs] == [[21, 0], [21, 0]]
    chances_of_20 = [run[run.where("weigh")[1]]["probabilities"][4] for run in runs]
    assert chances_of_20 == pytest.approx([20 / 63, 1 / 202])


def test_the_previous_rule_draws_21_twice():
    trace = record("kmeans", PAIRS, k=3, init="previous", seed=2)
    assert start_of(trace).ravel().tolist() == [21, 0, 21]
    assert trace[trace.where("weigh")[1]]["probabilities"] * 63 == pytest.approx(PAIRS)


@pytest.mark.parametrize(
    ("tickets", "share", "within_bound"),
    [
        (lambda x, chosen: min((x - u) ** 2 for u in chosen), "98.8%", True),
        (lambda x, chosen: abs(x - chosen[-1]), "46.3%", False),
        (lambda x, chosen: int(x not in chosen), "40.0%", False),
    ],
)
def test_each_rules_chance_of_a_good_start_and_its_expected_cost(tickets, share, within_bound):
    points, good, expected = PAIRS.tolist(), 0, 0
    for start in product(points, repeat=3):
        chance = Fraction(1, 6)
        for k in (1, 2):
            total = sum(tickets(x, start[:k]) for x in points)
            chance *= Fraction(tickets(start[k], start[:k]), total)
        good += chance * (len({u // 10 for u in start}) == 3)
        expected += chance * sum(min((x - u) ** 2 for u in start) for x in points)
    assert f"{float(good):.1%}" == share
    assert (float(expected) <= 8 * (np.log(3) + 2) * 1.5) == within_bound


def test_the_stray_is_the_farthest_point_from_every_other():
    assert (cdist(STRAY[:-1], STRAY).argmax(axis=1) == 150).all()


def test_a_blob_with_no_centroid_outbids_the_stray():
    blobs = load("blobs", n=150)
    for blob in range(3):
        others = np.delete(class_means(blobs), blob, axis=0)
        tickets = cdist(STRAY, others, "sqeuclidean").min(axis=1)
        assert tickets[:-1].max() < tickets[-1] < tickets[:-1][blobs.classes == blob].sum()


def test_the_best_of_several_runs_is_not_fooled_by_the_stray():
    assert np.bincount(best_of_ten(STRAY, 3).labels).min() > 45


def test_the_silhouette_of_the_point_at_0():
    assert silhouette_samples(PAIRS[:, None], PAIRS // 10)[0] == pytest.approx(9.5 / 10.5)


def test_the_silhouette_finds_three_blobs():
    scores = silhouettes(load("blobs").X)
    assert (max(scores, key=scores.get), round(scores[3], 2)) == (3, 0.72)


def test_uniform_points_score_decently_at_any_k():
    X = load("uniform", n=200).X
    assert round(silhouette_score(X, record("kmeans", X, k=4).labels), 2) == 0.41
    assert np.ptp([*silhouettes(X).values()]) < 0.06


def test_the_silhouette_sees_two_groups_of_irises():
    scores = silhouettes(load("iris").X)
    assert (max(scores, key=scores.get), round(scores[2], 2), round(scores[3], 2)) == (
        2,
        0.68,
        0.55,
    )


# 3. DBSCAN


def test_no_straight_border_separates_the_moons():
    moons = load("moons")
    sides = np.where(moons.classes == moons.classes[0], 1, -1)[:, None]
    margins = sides * np.column_stack([moons.X, np.ones(len(moons))])
    border = linprog(np.zeros(3), -margins, -np.ones(len(moons)), bounds=(None, None))
    assert border.status == 2  # infeasible


def test_the_five_points_go_as_worked_by_hand():
    trace = dbscan([0, 1, 2, 3, 7], 1, 3)
    assert trace.labels.tolist() == [0, 0, 0, 0, -1]
    assert np.flatnonzero(trace[-1]["core"]).tolist() == [1, 2]
    assert [trace[step]["point"] for step in trace.where("rescue")] == [0]
    assert k_distances(trace.data.X, 3).tolist() == [2, 1, 1, 2, 5]


@pytest.mark.parametrize(
    ("name", "eps", "clusters"),
    [("moons", 0.1, 6), ("moons", 0.2, 2), ("moons", 0.3, 1), ("smiley", 0.15, 4)],
)
def test_the_clusters_at_each_suggested_eps(name, eps, clusters):
    assert dbscan(name, eps, 5).labels.max() + 1 == clusters


def test_the_knee_itself_cuts_the_moons_and_four_thirds_of_it_does_not():
    curve = np.sort(k_distances(load("moons").X, 5))
    bend, default = curve[knee(curve)], record("dbscan", "moons")
    assert record("dbscan", "moons", eps=bend).labels.max() + 1 > 2
    assert default.labels.max() + 1 == 2
    assert default.params["eps"] == pytest.approx(bend * 4 / 3, rel=0.01)


def unequal_at(eps):
    """Whether the tight groups are apart, and the share of the loose one in its largest cluster."""
    data = load("unequal")
    labels = DBSCAN(eps, min_samples=5).fit_predict(data.X)
    loose, upper, lower = (
        np.bincount(labels[data.classes == c] + 1, minlength=2) for c in range(3)
    )
    return upper[1:].argmax() != lower[1:].argmax(), loose[1:].max() / loose.sum()


def test_no_eps_suits_unequal_densities():
    assert not any(
        apart and whole > 0.5 for apart, whole in map(unequal_at, np.arange(0.05, 2, 0.02))
    )
    assert unequal_at(0.15) == (True, 0)
    assert not unequal_at(0.35)[0]
    assert unequal_at(0.35)[1] < 0.5
    assert unequal_at(0.7)[1] > 0.85


def test_two_passes_find_the_unequal_groups():
    data = load("unequal")
    labels = dbscan(data, 0.2, 10).labels.copy()
    loose = dbscan(data.X[labels == -1], 0.9, 10).labels
    assert (labels.max(), loose.max()) == (1, 0)
    labels[labels == -1] = np.where(loose == -1, -1, 2)
    assert adjusted_rand_score(data.classes, labels) > 0.85


@pytest.mark.parametrize(("min_samples", "label"), [(3, 0), (4, -1)])
def test_a_thread_is_one_cluster_or_all_noise(min_samples, label):
    assert set(dbscan(np.arange(30), 1, min_samples).labels) == {label}


def test_a_cluster_can_be_smaller_than_min_samples():
    trace = dbscan([0, 1, 2, 4, 8, 12, 14, 16], 4, 4)
    assert trace.labels.tolist() == [0, 0, 0, 0, 0, 1, 1, 1]
    assert trace[-1]["core"][4:6].tolist() == [False, True]


def test_reversing_the_rows_moves_8():
    rising = np.array([0, 1, 2, 4, 8, 12, 14, 15, 16])
    first = [rows[dbscan(rows, 4, 4).labels == 0].tolist() for rows in (rising, rising[::-1])]
    assert first == [[0, 1, 2, 4, 8], [16, 15, 14, 12, 8]]


def test_noise_scored_as_a_cluster_halves_the_silhouette():
    trace = dbscan([0, 1, 10, 11, -50, 60], 1, 2)
    X, labels = trace.data.X, trace.labels
    assert round(silhouette_score(X, labels), 2) == 0.42
    assert round(silhouette_score(X[:4], labels[:4]), 2) == 0.90
    assert (silhouette_samples(X, labels)[4:] < 0).all()


def test_min_samples_2_leaves_no_border_point():
    trace = dbscan("unequal", 0.2, 2)
    assert (trace[-1]["core"] == (trace.labels >= 0)).all()


def test_min_samples_1_is_single_linkage():
    trace = dbscan("unequal", 0.2, 1)
    cut = fcluster(linkage(trace.data.X, "single"), 0.2, "distance")
    assert adjusted_rand_score(cut, trace.labels) == 1


def test_dbscan_sees_two_groups_of_irises():
    assert record("dbscan", "iris").labels.max() + 1 == 2
