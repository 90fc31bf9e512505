"""What the prose of notebooks 5, 6, 7 and 9 says is so."""

from itertools import combinations, permutations

import nbformat
import numpy as np
import pytest
from pytest import approx
from scipy.signal import find_peaks
from scipy.spatial import Delaunay
from scipy.spatial.distance import cdist, pdist, squareform
from scipy.stats import gaussian_kde, norm
from sklearn.cluster import KMeans
from sklearn.metrics import adjusted_rand_score
from sklearn.metrics.cluster import contingency_matrix

from stepper import load, record
from stepper.algorithms.allocation import cluster_estimate
from stepper.algorithms.density import estimate
from stepper.algorithms.valley import valley_measures, volume, water_level
from stepper.course import NOTEBOOKS

SAMPLE = load("bimodal", n=40)
BLOBS = load("blobs", n=60)
UNEQUAL = load("unequal", n=60)
MOONS = load("moons")
WINE = load("wine", columns=["alcohol", "alcalinity_of_ash", "flavanoids"])
NINE = np.array([(0, 5), (2, 2), (4, 0), (0, 1), (10, 6), (12, 5), (11, 0), (12, 3), (7, 3)])
KINDS = np.array(["Barolo", "Grignolino", "Barbera"])


def clusters(data, **params):
    return record("level-sets", data, **params).labels.max() + 1


def scipy_kde(x, h):
    return gaussian_kde(x, h / np.std(x, ddof=1))


def humps(data, hmult):
    x = load(data).X[:, 0]
    [h] = record("kde", data, hmult=hmult)[-1]["h"]
    return len(find_peaks(scipy_kde(x, h)(np.linspace(x.min() - 1, x.max() + 1, 500)))[0])


def wine_run(X=WINE, **params):
    return record("level-sets", X, **{"allocation": "pdfcluster", **params})


def table(run):
    return contingency_matrix(WINE.classes, run.labels)[[1, 2, 0]]


def core_sizes(run):
    return np.bincount(run[-1]["cores"] + 1)[1:].tolist()


# 5. Density and level sets


def test_the_first_picture_has_two_islands_among_300_points():
    run = record("level-sets", "bimodal")
    assert (len(run.data), run[run.where("level")[60]]["m"]) == (300, 2)
    assert run.params["hmult"] == 0.75


def test_three_bumps_by_hand():
    assert norm.pdf([0, 1, 2, 3]) == approx([0.399, 0.242, 0.054, 0.004], abs=5e-4)
    assert scipy_kde([0, 1, 3], 1)([0, 1, 3]) == approx([0.215, 0.232, 0.152], abs=5e-4)


def test_a_narrow_kernel_makes_many_humps_and_a_wide_one_fills_the_valley():
    assert humps(SAMPLE, 0.1) > 5
    assert [humps(SAMPLE, 1), humps(SAMPLE, 2.5)] == [2, 1]


def test_eight_points_by_hand():
    x = np.array([0, 1, 2, 3, 10, 11, 12, 13])
    run = record("level-sets", x)
    f = scipy_kde(x, run[-1]["h"][0])(x)
    assert f.round(3).tolist() == [0.057, 0.064, 0.064, 0.059, 0.059, 0.064, 0.064, 0.057]
    assert [x[f >= c].tolist() for c in (0.060, 0.058)] == [[1, 2, 11, 12], [1, 2, 3, 10, 11, 12]]
    steps = [run[i] for i in run.where("level")[[3, 5]]]
    assert [(step["kept"], step["m"]) for step in steps] == [(4, 2), (6, 1)]
    assert run.labels.tolist() == [0] * 4 + [1] * 4


def test_the_shaded_area_is_less_than_the_share_of_points():
    run = record("level-sets", SAMPLE)
    grid, width = np.linspace(-10, 15, 5000, retstep=True)
    f = scipy_kde(SAMPLE.X[:, 0], run[-1]["h"][0])(grid)
    for step in (run[i] for i in run.where("level")[1:]):
        assert f[f >= step["c"]].sum() * width < step["kept"] / 40


def test_a_density_can_exceed_1():
    before, after = (record("kde", SAMPLE.X / unit)[-1]["density"] for unit in (1, 100))
    assert before.max() == approx(0.15, abs=0.005)
    assert after == approx(100 * before)
    assert norm.pdf(0, scale=0.1) == approx(3.99, abs=0.005)


def test_the_bandwidth_decides_the_number_of_clusters():
    found = [clusters("bimodal", hmult=hmult) for hmult in (0.1, 0.5, 1, 2, 3)]
    assert found == [16, 2, 2, 2, 1]


@pytest.mark.parametrize("hmult", [0.75, 0.25])
def test_two_humps_can_give_one_cluster(hmult):
    six = [0, 1, 2, 10, 11, 12]
    run = record("level-sets", six, hmult=hmult)
    order = np.argsort(-run[-1]["density"])
    assert [set(order[:2]), set(order[2:4])] == [{1, 4}, {2, 3}]
    assert (humps(six, hmult), run.labels.max() + 1) == (2, 1)


def test_a_point_in_the_gap_breaks_the_chain():
    run = record("level-sets", [0, 1, 2, 6, 10, 11, 12])
    assert run[-1]["density"].argmin() == 3
    assert run[run.where("level")[4]]["m"] == run.labels.max() + 1 == 2


# 6. The cluster tree


def test_the_pruned_blobs_are_three_pieces():
    run = record("level-sets", BLOBS)
    assert run[run.where("level")[30]]["m"] == 3


def test_nine_points_by_hand():
    end = record("level-sets", NINE)[-1]
    triangles = Delaunay(NINE / NINE.std(axis=0)).simplices
    edges = {pair for corners in triangles for pair in combinations(sorted(corners), 2)}
    assert set(map(tuple, end["edges"])) == edges
    f = (end["density"] * 10_000).round()
    assert sorted(f, reverse=True) == [106, 103, 101, 91, 84, 83, 80, 62, 60]
    assert end["mode_function"].tolist() == [0, 0, 1, 2, 2, 2, 1, 1, 1]
    cores = [set(f[end["cores"] == core]) for core in (0, 1, -1)]
    assert cores == [{106, 101, 83}, {103, 91, 84}, {80, 62, 60}]


def test_the_quiz_has_three_clusters_and_a_merge_to_find():
    run = record("level-sets", load("blobs", n=24, seed=3))
    assert run.labels.max() + 1 == 3
    assert run.where("merge")[0] < run.where("level")[-1] < run.where("allocate")[0]


def test_the_grids_have_51_and_73_levels():
    assert [len(record("level-sets", data).where("level")) for data in (BLOBS, WINE)] == [51, 73]


def test_a_grid_of_n_levels_stops_at_each_point():
    run = record("level-sets", BLOBS, n_grid=60)
    assert [run[i]["kept"] for i in run.where("level")][1:] == list(range(2, 61))


@pytest.mark.parametrize("level", [15, 30, 45])
def test_long_edges_outlast_short_ones(level):
    run = record("level-sets", BLOBS)
    step = run[run.where("level")[level]]
    lengths = cdist(BLOBS.X, BLOBS.X)[*step["edges"].T]
    kept = (step["density"][step["edges"]] >= step["c"]).all(axis=1)
    assert lengths[kept].max() > 3 * lengths[~kept].min()


def test_no_cut_of_the_tree_gives_its_three_clusters():
    run = record("level-sets", UNEQUAL)
    assert run[-1]["mode_function"].max() == 2
    assert run.where("merge")[0] < run.where("birth")[2]
    assert np.bincount(run.labels).tolist() == [15, 15, 30]
    assert adjusted_rand_score(UNEQUAL.classes, run.labels) == 1


def test_the_nearest_mode_takes_two_points_from_the_loose_group():
    end, X = record("level-sets", UNEQUAL)[-1], UNEQUAL.X
    modes = X[[np.argmax(end["density"] * (end["cores"] == m)) for m in range(3)]]
    moved = cdist(X, modes).argmin(axis=1) != end["labels"]
    loose = np.argmax([X[end["labels"] == m].std(axis=0).sum() for m in range(3)])
    assert end["labels"][moved].tolist() == [loose, loose]


def test_the_moons_need_a_wider_bandwidth():
    assert clusters(MOONS) == 4
    labels = record("level-sets", MOONS, hmult=1).labels
    assert labels.max() == 1
    assert adjusted_rand_score(MOONS.classes, labels) > 0.95


# 7. Valleys and water


def test_two_pools_by_hand():
    ground = np.array([4, 2, 3, 1, 2])
    assert water_level(ground).tolist() == [4, 3, 3, 2, 2]
    assert valley_measures(ground, "largest") == approx(1 / 14) == approx(0.071, abs=5e-4)
    assert valley_measures(ground, "all") == approx(2 / 14)


def test_only_the_largest_pool_over_all_the_ground_joins_the_ends(capsys):
    cells = nbformat.read(NOTEBOOKS / "07-valleys.ipynb", 4).cells
    [measures] = [cell.source for cell in cells if "depth = water - ground" in cell.source]
    ground = np.array([4, 2, 3, 1, 2])
    exec(measures, {"ground": ground, "water": water_level(ground), "volume": volume})
    printed = dict(line.split("=") for line in capsys.readouterr().out.replace(" ", "").split())
    assert list(printed) == ["V", "V′", "V″"]
    assert list(map(float, printed.values())) == approx([1 / 14, 2 / 14, 2 / 5], abs=5e-4)


def test_a_slope_holds_no_water():
    assert valley_measures(np.array([9, 5, 1, 1, 1]), "largest") == 0


def test_the_defaults_of_the_pairs_graph():
    params = record("valley", BLOBS).params
    assert (params["lam"], params["grid_pairs"], params["pools"]) == (0.1, 10, "largest")
    graphs = [record("level-sets", load("wine").X[:20, :d]).names for d in (6, 7)]
    assert ["link" in names for names in graphs] == [False, True]


def test_the_walks_to_look_for_exist():
    end = record("level-sets", BLOBS, graph="pairs")[-1]
    V, peak = squareform(end["valleys"]), end["density"].argmax()
    own = np.flatnonzero(BLOBS.classes == BLOBS.classes[peak])
    assert V[peak, own[end["density"][own].argmin()]] == 0
    assert V[BLOBS.classes[:, None] != BLOBS.classes].min() <= 0.1


def test_five_edges_join_different_clusters_after_all_three_are_born():
    run = record("level-sets", BLOBS, graph="pairs")
    edges, density = run[-1]["edges"], run[-1]["density"]
    across = edges[run.labels[edges[:, 0]] != run.labels[edges[:, 1]]]
    assert (len(across), len(run.where("birth")), len(run.where("verdict"))) == (5, 3, 3)
    assert density[across].min(axis=1).max() < run[run.where("birth")[-1]]["c"]


def test_the_pairs_graph_sees_an_empty_valley():
    six = [(0, 0), (1, 2), (2, 1), (10, 10), (11, 12), (12, 11)]
    run = record("level-sets", six, graph="pairs")
    assert clusters(six) == 1
    assert run.labels.tolist() == [0, 0, 0, 1, 1, 1]
    assert all((i < 3) == (j < 3) for i, j in run[-1]["edges"])


def test_two_points_of_one_core_have_a_valley_between_them():
    cores = record("level-sets", MOONS, graph="pairs")[-1]["cores"]
    assert cores[3] == cores[46] != -1
    assert MOONS.classes[3] == MOONS.classes[46]
    assert record("valley", MOONS, i=3, j=46)[-1]["V"] == approx(0.42, abs=0.005)


def test_lambda_smooths():
    runs = [record("level-sets", MOONS, graph="pairs", lam=lam) for lam in (0, 0.01, 0.1, 0.3, 0.5)]
    assert [run.labels.max() + 1 for run in runs] == [4, 2, 2, 2, 1]
    scores = [adjusted_rand_score(MOONS.classes, run.labels) for run in runs[1:4]]
    assert scores == approx([0.97, 0.97, 0.69], abs=0.005)
    assert sum(core_sizes(runs[3])) < sum(core_sizes(runs[2]))


# 9. Wine


def test_the_lectures_table():
    run = wine_run()
    assert load("wine").X.shape == (178, 13)
    assert table(run).tolist() == [[58, 1, 0], [4, 62, 5], [0, 0, 48]]
    assert adjusted_rand_score(WINE.classes, run.labels) == approx(0.83, abs=0.005)
    assert (core_sizes(run), np.sum(run[-1]["cores"] < 0)) == ([29, 15, 17], 117)
    assert (f"{table(run).trace() / 178:.0%}", f"{48 / 53:.0%}") == ("94%", "91%")


def test_modes_1_and_2_merge_first_and_the_last_wines_are_on_the_rim():
    run = wine_run()
    assert run[-1]["numbers"][list(run[run.where("merge")[0]]["merged"])].tolist() == [1, 2]
    last, density = run[run.where("score")[-1]]["grey"], run[-1]["density"]
    assert len(last) == 5
    assert density[last].max() < np.quantile(density, 0.15)


def test_every_misplaced_wine_has_a_positive_dbs():
    run = wine_run()
    dbs = record("dbs", WINE, labels=run)[-1]["dbs"]
    strays = dbs[KINDS[run.labels] != WINE.classes]
    assert (np.sum(dbs < 0), len(strays)) == (2, 10)
    assert 0 < strays.min() < strays.max() < dbs.mean()


def test_the_pairs_graph_on_wine():
    run = wine_run(graph="pairs")
    assert (table(run).shape, table(run).trace(), min(core_sizes(run))) == ((3, 3), 166, 3)
    assert (len(run[-1]["edges"]), len(wine_run()[-1]["edges"])) == (11_392, 1231)


@pytest.mark.parametrize("change", [{"hmult": 1}, {"n_grid": 178}])
def test_a_small_change_moves_a_few_wines(change):
    labels = wine_run(**change).labels
    assert labels.max() == 2
    assert 1 < np.sum(labels != wine_run().labels) < 10


def test_only_the_packages_rule_depends_on_units():
    rules, units = ("pdfcluster", "per-column"), (1, [1, 1000, 1])
    runs = [wine_run(WINE.X * unit, allocation=rule) for rule in rules for unit in units]
    theirs, theirs_scaled, ours, ours_scaled = (run.labels for run in runs)
    assert (np.sum(theirs != theirs_scaled), np.sum(ours != ours_scaled)) == (54, 0)
    assert adjusted_rand_score(WINE.classes, theirs_scaled) == approx(0.31, abs=0.005)
    assert table(runs[2]).trace() == 164
    for fact in ("cores", "mode_function"):
        assert all(np.array_equal(run[-1][fact], runs[0][-1][fact]) for run in runs)


def test_the_packages_rule_blurs_the_other_columns_away():
    X = WINE.X * [1, 1000, 1]
    end = wine_run(X)[-1]
    f = estimate(X, end["h"], "gaussian", adaptive=False)
    for core in range(3):
        rows = np.flatnonzero(end["cores"] == core)
        h = cluster_estimate(f, rows, len(rows) / 61, per_column=False).h
        assert (h > X.std(axis=0))[[0, 2]].all()


def test_all_13_columns_give_ten_clusters_of_lone_bumps():
    end = record("level-sets", "wine")[-1]
    own_bump = np.prod(norm.pdf(0, scale=end["h"])) / 178
    assert end["labels"].max() + 1 == 10
    assert np.median(own_bump / end["density"]) > 0.5


def test_sorting_is_the_cheapest_way_to_move_sand():
    plans = np.array(list(permutations([50, 10, 30]))) - [30, 29, 31]
    assert np.sqrt((plans**2).mean(axis=1)).min() == approx(15.5, abs=0.05)
    assert pdist([[10], [15], [90]]).tolist() == [5, 80, 75]


def test_quantiles_tell_the_simulated_users_apart_and_means_do_not():
    cells = nbformat.read(NOTEBOOKS / "09-wine.ipynb", 4).cells
    [simulation] = [cell.source for cell in cells if "habits = [" in cell.source]
    names = {"np": np}
    exec(simulation.split("\n\n")[0], names)
    users, types = names["users"], np.repeat(range(3), 20)
    assert all(100 <= len(visits) <= 200 for visits in users)
    means = np.array([visits.mean() for visits in users])
    assert means.reshape(3, 20).mean(axis=1) == approx(30, abs=1)
    Q = np.array([np.quantile(visits, (np.arange(20) + 0.5) / 20) for visits in users])
    for labels in (record("kmeans", Q, k=3).labels, KMeans(3, random_state=0).fit_predict(Q)):
        assert adjusted_rand_score(types, labels) == 1
    assert adjusted_rand_score(types, record("kmeans", means, k=3).labels) < 0.1
