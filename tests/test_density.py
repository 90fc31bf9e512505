import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import stats
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist
from scipy.special import logsumexp
from sklearn.metrics import adjusted_rand_score

import stepper
from stepper.algorithms import pairs
from stepper.algorithms.outliers import usual_spread
from stepper.algorithms.valley import profiles, valley_measures
from stepper.draw.density_run import LevelSetsRun, estimate_of
from stepper.draw.geometry import voronoi_borders
from stepper.text import InputError, Words
from tests.helpers import REFERENCE, narration, narrator, random_blobs


@pytest.mark.parametrize("adaptive", [False, True])
@pytest.mark.parametrize(("kernel", "pdf"), [("gaussian", stats.norm.pdf), ("t7", stats.t(7).pdf)])
def test_the_estimate_equals_scipys_kernels_added_up(kernel, pdf, adaptive):
    X = random_blobs(3)
    last = stepper.record("kde", X, kernel=kernel, adaptive=adaptive, hmult=0.6)[-1]
    b = last["widths"][:, None] * last["h"]
    expected = (pdf((X[:, None] - X) / b) / b).prod(axis=2).mean(axis=1)
    assert_allclose(last["density"], expected, rtol=1e-12)


def test_one_column_equals_scipys_silverman_estimate():
    x = stepper.load("bimodal").X[:, 0]
    trace = stepper.record("kde", x)
    assert_allclose(trace[-1]["density"], stats.gaussian_kde(x, "silverman")(x), rtol=1e-12)
    assert trace.labels is None


def test_the_area_above_a_level_is_the_integral_there():
    run = LevelSetsRun(stepper.record("level-sets", "bimodal"))
    sample = stats.gaussian_kde(run.f.X[:, 0], run.f.h[0] / run.f.X.std(ddof=1)).resample(
        40_000, seed=0
    )
    for c in (0, 0.05, 0.17):
        assert run.area_above(c) == pytest.approx((run.f(sample.T) >= c).mean(), abs=0.01)


@pytest.mark.parametrize(("pools", "V"), [("largest", 1 / 14), ("all", 2 / 14)])
def test_a_valley_worked_by_hand(pools, V):
    assert valley_measures(np.array([4.0, 2, 3, 1, 2]), pools) == pytest.approx(V)


@pytest.mark.parametrize(("hmult", "samples"), [(0.75, 10), (0.75, 7), (0.1, 10), (0.03, 3)])
def test_the_matrix_shortcut_equals_the_direct_sum_even_far_apart(hmult, samples):
    data = stepper.load("blobs", n=60)
    trace = stepper.record("level-sets", data, graph="pairs", hmult=hmult, grid_pairs=samples)
    ground = profiles(estimate_of(trace), *np.triu_indices(60, 1), samples)
    assert_allclose(trace[-1]["valleys"], valley_measures(ground, "largest"), atol=1e-10)


def test_the_telling_pairs_are_flat_then_a_near_miss_then_deep():
    trace = stepper.record("level-sets", stepper.load("blobs", n=90), graph="pairs")
    flat, near_miss, deep = (trace[step]["V"] for step in trace.where("verdict"))
    assert flat == 0
    assert 0.1 < near_miss < 0.101
    assert deep == pytest.approx(trace[-1]["valleys"].max())
    assert len(trace.where("link")) == 90


def test_moving_lambda_does_not_recompute_the_valleys():
    pairs._valleys.cache_clear()
    runs = [stepper.record("level-sets", "iris", graph="pairs", lam=lam) for lam in (0.05, 0.2)]
    assert pairs._valleys.cache_info().misses == 1
    assert len(runs[0][-1]["edges"]) < len(runs[1][-1]["edges"])


def test_counting_all_pools_finds_the_third_blob():
    data = stepper.load(REFERENCE / "data/small2d.csv", classes="class")
    runs = [stepper.record("level-sets", data, graph="pairs", pools=p) for p in ("largest", "all")]
    assert [run.labels.max() + 1 for run in runs] == [2, 3]


@pytest.mark.parametrize("seed", range(12))
def test_pieces_equal_a_search_of_the_whole_graph_at_every_level(seed):
    trace = stepper.record("level-sets", random_blobs(seed, 80), graph=["auto", "pairs"][seed % 2])
    run, n = LevelSetsRun(trace), len(trace.data)
    for frame in (trace[step] for step in trace.where("level")[1:-1]):
        edges = run.edges[run.kept(frame)[run.edges].all(axis=1)]
        _, expected = connected_components(coo_array((np.ones(len(edges)), edges.T), (n, n)), False)
        expected[np.bincount(expected)[expected] == 1] = -1
        assert adjusted_rand_score(expected, frame["pieces"]) == 1
        assert frame["m"] == len(set(expected) - {-1})


def test_two_humps_need_not_give_two_clusters():
    assert list(stepper.record("level-sets", [0, 1, 2, 3, 10, 11, 12, 13]).labels) in (
        [0] * 4 + [1] * 4,
        [1] * 4 + [0] * 4,
    )
    assert not stepper.record("level-sets", [0, 1, 2, 10, 11, 12]).labels.any()


@pytest.mark.parametrize("seed", range(60))
def test_rescaling_any_column_changes_no_label(seed):
    rng, X = np.random.default_rng(seed), random_blobs(seed, 90)
    X = np.round(X, [8, 1, 0][seed % 3])  # rounded data is full of ties and copies
    params = {"graph": "pairs"} if seed % 4 == 0 else {"adaptive": seed % 5 == 0}
    labels = stepper.record("level-sets", X, **params).labels
    scaled = X * 10 ** rng.uniform(-9, 9, X.shape[1])
    assert adjusted_rand_score(labels, stepper.record("level-sets", scaled, **params).labels) == 1


def test_the_packages_allocation_does_depend_on_units():
    X = stepper.load("wine", ["alcohol", "alcalinity_of_ash", "flavanoids"]).X
    runs = [stepper.record("level-sets", Y, allocation="pdfcluster") for Y in (X, X * (1, 1000, 1))]
    assert_array_equal(runs[0][-1]["cores"], runs[1][-1]["cores"])
    assert (runs[0].labels != runs[1].labels).any()


def test_flat_data_gets_a_chain_or_a_lower_dimension_and_says_so():
    line = stepper.record("level-sets", [(0, 0), (1, 1), (2, 2), (3, 3)])
    assert "all lie on one line" in narration(line, line.where("chain")[0])
    X = stepper.load("blobs", n=90).X
    sheet = stepper.record("level-sets", np.column_stack([X, X.sum(axis=1)]))
    assert "span only 2 dimensions" in narration(sheet, sheet.where("triangulate")[0])


def test_duplicates_stay_with_their_twins():
    labels = stepper.record("level-sets", np.tile(stepper.load("blobs", n=60).X, (2, 1))).labels
    assert_array_equal(labels[:60], labels[60:])
    assert labels.max() > 0


@pytest.mark.parametrize("lesson", ["kde", "valley", "level-sets", "dbs"])
def test_a_constant_column_is_named_and_left_out(lesson):
    X = stepper.load("blobs", n=40).X
    trace = stepper.record(lesson, np.insert(X, 1, 7, axis=1))
    assert "constant, and so have no density: x1" in repr(trace)
    assert_array_equal(trace.data.X, X)
    with pytest.raises(ValueError, match="every column is constant"):
        stepper.record(lesson, [(1, 2)] * 5)


def test_why_tells_whether_a_point_is_kept_at_this_level():
    trace = stepper.record("level-sets", "blobs")
    frame, density = trace[trace.where("level")[40]], trace[-1]["density"]
    assert "so it is pruned" in narrator(trace).why(frame, density.argmin())
    assert "link it to mode 0" in narrator(trace).why(frame, density.argmax())


def test_each_allocated_point_has_its_reason():
    trace = stepper.record("level-sets", stepper.load("blobs", n=150))
    frame = trace[trace.where("allocate")[0]]
    cluster = trace.labels[frame["point"]]
    assert f"cluster {cluster} is" in narration(trace, frame.index)
    assert narrator(trace).why(trace[-1], frame["point"]).endswith("It was placed in stage 1.")


@pytest.mark.parametrize(
    ("lesson", "shape", "params", "message"),
    [
        ("kde", (9, 1), {"hmult": 0}, r"Bandwidth × \(hmult\) must be a number above 0"),
        ("kde", (9, 1), {"kernel": "gauss"}, "Did you mean “gaussian”"),
        ("kde", (9, 1), {"adaptive": "no"}, r"Adaptive \(adaptive\) cannot be"),
        ("kde", (20_001, 1), {}, "at most 20,000 rows"),
        ("valley", (9, 2), {"i": 3, "j": 3}, "two different points"),
        ("valley", (9, 2), {"i": 9}, r"x₁ \(i\) can be at most 8"),
        ("valley", (9, 2), {"lam": 2}, "from 0 to 1"),
        ("level-sets", (3001, 2), {"graph": "pairs"}, "at most 3,000 rows"),
        ("level-sets", (1001, 6), {}, "at most 1,000 rows"),
        ("level-sets", (99, 13), {"graph": "delaunay"}, "13 dimensions is too large"),
    ],
)
def test_bad_input_is_named(lesson, shape, params, message):
    with pytest.raises(ValueError, match=message):
        stepper.record(lesson, np.random.default_rng(0).normal(size=shape), **params)


@pytest.mark.parametrize("adaptive", [False, True])
@pytest.mark.parametrize(("kernel", "law"), [("gaussian", stats.norm), ("t7", stats.t(7))])
def test_the_log_density_equals_scipys_even_where_the_density_underflows(kernel, law, adaptive):
    X = random_blobs(3)
    f = estimate_of(stepper.record("kde", X, kernel=kernel, adaptive=adaptive))
    Y, b = np.vstack([X, X[:3] + 1e4]), f.widths[:, None] * f.h
    logs = (law.logpdf((Y[:, None] - X) / b) - np.log(b)).sum(axis=2)
    assert_allclose(f.log(Y), logsumexp(logs, axis=1) - np.log(len(X)), rtol=1e-10)


def test_cells_beside_a_far_value_touch_where_the_graph_has_edges():
    X = np.vstack([stepper.load("blobs", n=30).X, (90, 2)])
    middles = voronoi_borders(X).mean(axis=1)
    distances = cdist(middles / usual_spread(X), X / usual_spread(X))
    assert_allclose(*np.sort(distances)[:, :2].T, rtol=1e-5)
    touching = np.sort(distances.argsort()[:, :2])
    edges = stepper.record("level-sets", X)[-1]["edges"]
    assert set(map(tuple, touching)) <= set(map(tuple, edges))
    assert len(touching) > 0.9 * len(edges)  # walls far outside the picture are left out


@pytest.mark.parametrize(
    ("lesson", "d", "params", "python", "player"),
    [
        ("level-sets", 13, {"graph": "delaunay"}, 'graph="pairs"', "“Graph: Pairs”"),
        ("kde", 501, {}, "columns=[…]", "“Columns”"),
        ("gmm", 600, {}, "columns=[…]", "“Columns”"),
        ("dbs", 2, {"labels": "classes"}, "classes=…", "“Columns → Class”"),
    ],
)
def test_advice_is_in_the_terms_of_the_interface(lesson, d, params, python, player):
    with pytest.raises(InputError) as caught:
        stepper.record(lesson, np.random.default_rng(0).normal(size=(20, d)), **params)
    assert python in str(caught.value)
    assert player in caught.value.message.say(Words("en", "player"))
