"""A drag can reach every value, and a picture agrees with its narration."""

import re

import numpy as np
import pytest
from matplotlib.colors import rgb_to_hsv, to_rgb
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import pdist

import stepper
from stepper.draw.edges import MOST_INK
from stepper.draw.layout import screen
from stepper.draw.theme import DARK, LIGHT
from stepper.draw.valley import SHADE
from stepper.lessons import lesson_of
from tests.helpers import AWKWARD, narration, narrator
from tests.test_drawing import words_on


def drawer_of(trace, view=None, **look):
    return lesson_of(trace.algorithm).animator(narrator(trace), screen(1), view, **look)


def drops(trace, step, view=None, handle=0):
    """What a drag gives at each height, from well below the handle's panel to well above it."""
    drawer = drawer_of(trace, view)
    drawer.pixels(step)
    scene, frame = drawer.scene, trace[step]
    name, places = scene.handles(frame)
    panel = scene.panels[name]
    x = panel.to_page(places[handle])[0]
    heights = np.arange(panel.area.bottom + 70, panel.area.top - 71, -0.5)
    return [scene.dragged(frame, handle, panel.from_page((x, y))) for y in heights]


@pytest.mark.parametrize("eps", [1e-6, 0.05, 0.2, 3, 1e4])
@pytest.mark.parametrize(
    ("data", "view"), [("moons", None), ("iris", None), ("iris", "pca"), ("iris", "matrix")]
)
def test_one_drag_takes_eps_from_all_noise_to_one_cluster(data, view, eps):
    trace = stepper.record("dbscan", data, eps=eps, min_samples=5)
    values = np.array([change["eps"] for change in drops(trace, 0, view)])
    assert (np.diff(values) >= 0).all()
    assert (values[1:] / values[:-1]).max() < 1.12
    assert stepper.record("dbscan", data, eps=values[0], min_samples=5).labels.max() == -1
    assert values[-1] >= pdist(trace.data.X).max()


def test_eps_is_dragged_from_crumbs_to_two_moons_within_the_chart():
    drawer = drawer_of(stepper.record("dbscan", "moons", eps=0.05, min_samples=5))
    drawer.pixels(0)
    top = drawer.scene.panels["dbscan.k_chart"].limits[1]
    change = drawer.scene.dragged(drawer.trace[0], 0, 0.9 * top)
    assert stepper.record("dbscan", "moons", min_samples=5, **change).labels.max() == 1


def test_the_diamond_stays_on_a_chart_that_eps_has_left():
    trace, held = stepper.record("dbscan", "moons", eps=2), np.array([(0, 0), (300, 0.25)])
    drawer = drawer_of(trace, held={"dbscan.k_chart": held})
    assert "ε = 2" in words_on(drawer.figure(0))
    assert drawer.scene.handles(trace[0])[1][0, 1] == 0.25


@pytest.mark.parametrize("name", AWKWARD)
def test_a_drag_gives_a_usable_eps_on_awkward_data(name):
    values = [change["eps"] for change in drops(stepper.record("dbscan", AWKWARD[name]), 0)]
    assert 0 < min(values) < max(values) < np.inf


@pytest.mark.parametrize("data", ["bimodal", "blobs", "iris", [0, 1, 2, 10, 11, 12]])
def test_one_drag_takes_the_level_from_no_points_to_all(data):
    trace = stepper.record("level-sets", data)
    levels = trace.where("level")
    steps = drops(trace, int(levels[2]))
    assert (steps[0], steps[-1]) == (levels[-1], levels[0])
    assert steps == sorted(steps, reverse=True)


def test_one_drag_takes_the_cut_from_every_point_to_one_cluster():
    trace = stepper.record("hierarchical", [0, 1, 3, 7, 15])
    assert {change["k"] for change in drops(trace, len(trace) - 1)} == {1, 2, 3, 4, 5}


@pytest.mark.parametrize("view", [None, "pca", "matrix"])
def test_an_end_of_a_valley_can_be_dragged_to_any_other_point(view):
    X = np.random.default_rng(0).normal(size=(20, 3))
    trace = stepper.record("valley", X, i=0, j=1)
    scene = drawer_of(trace, view).scene
    places = scene.plot.from_page(scene.plot.to_page(scene.xy[1:]))
    assert [scene.dragged(trace[0], 1, xy)["j"] for xy in places] == list(range(1, 20))


def cluster_colours(axes, of):
    return [colour for line in axes.lines if (colour := of(line)) in LIGHT.clusters]


@pytest.mark.parametrize(
    "data", [stepper.load("blobs", n=24, seed=3), [0, 1, 2, 6, 10, 11, 12]], ids=["plane", "line"]
)
def test_the_count_the_branches_and_the_colours_agree_at_every_step(data):
    trace = stepper.record("level-sets", data)
    for step in trace.where("level", "birth", "merge").tolist():
        drawer, frame = drawer_of(trace), trace[step]
        drawer.figure(step)
        plot, tree = (drawer.scene.panels[name].axes for name in ("plot", "level-sets.tree_chart"))
        p = drawer.scene.run.p[frame["level"]]
        points = cluster_colours(plot, lambda dots: len(dots.get_xdata()) and dots.get_mfc())
        branches = cluster_colours(tree, lambda line: line.get_ydata()[-1] == p and line.get_c())  # noqa: B023
        assert len(branches) == frame["m"]
        assert sorted(points) == sorted(branches)


def test_a_drag_to_a_merge_shows_two_pieces():
    trace = stepper.record("level-sets", stepper.load("blobs", n=24, seed=3))
    step = drawer_of(trace).scene.dragged(trace[5], 0, np.array([0.5, 0.0421]))
    assert trace[step + 1].name == "merge"
    assert "2 connected pieces, so m(p) = 2" in narration(trace, step)


@pytest.mark.parametrize("lang", ["en", "ko"])
def test_the_narrations_p_is_where_the_charts_stand(lang):
    trace = stepper.record("level-sets", stepper.load("bimodal", n=40))
    told = {}
    for level, step in list(enumerate(trace.where("level")))[1:-1]:
        [p] = re.findall(r"\bp = ([\d.]+)", narration(trace, step, lang))
        assert float(p) == pytest.approx(level / 39, abs=0.005)
        told[round(trace[step]["c"], 4)] = p
    assert told[0.0991] == "0.95"


@pytest.mark.parametrize(
    ("data", "view"),
    [(stepper.load("blobs", n=60), None), ("moons", None), ("wine", "matrix")],
    ids=["blobs", "moons", "wine"],
)
def test_edges_only_come_as_lambda_rises(data, view):
    drawn, at_point = [], []
    for lam in (0, 0.03, 0.1, 0.3, 0.5):
        trace = stepper.record("level-sets", data, graph="pairs", lam=lam)
        edges = drawer_of(trace, view).scene.edges
        drawn.append(set(map(tuple, edges.all)))
        at_point.append(set(map(tuple, edges.at(7, 24))))
        assert drawn[-1] <= set(map(tuple, trace[-1]["edges"]))
    for sets in (drawn, at_point):
        assert all(map(set.issubset, sets, sets[1:]))
    assert len(drawn[2]) < len(drawn[3]) < len(trace[-1]["edges"])
    assert np.linalg.norm(np.subtract(*edges.page[edges.all.T]), axis=1).sum() < 3 * MOST_INK


def test_a_sample_of_the_edges_holds_every_piece_together():
    trace = stepper.record("level-sets", "smiley", graph="pairs", hmult=0.4)
    scene, n = drawer_of(trace).scene, len(trace.data)
    assert len(scene.edges.all) < len(trace[-1]["edges"])
    for frame in (trace[step] for step in trace.where("level")[1:-1]):
        edges = scene.edges.all[scene.run.kept(frame)[scene.edges.all].all(axis=1)]
        pieces = connected_components(coo_array((np.ones(len(edges)), edges.T), (n, n)))[1]
        assert (np.bincount(pieces) > 1).sum() == frame["m"]


@pytest.mark.parametrize("theme", [LIGHT, DARK], ids=["light", "dark"])
def test_the_legend_shows_the_shade_of_high_ground_and_grey_is_grey(theme):
    drawer = drawer_of(stepper.record("valley", stepper.load("blobs", n=60)), theme=theme)
    assert "high ground" in words_on(drawer.figure(0))
    highest = drawer.scene.plot.axes.patches[-1].get_facecolor()[:3]
    assert highest == to_rgb(drawer.scene.shading_legend()["high"].fill)
    assert highest == to_rgb(theme.tint(theme.soft, SHADE))
    assert rgb_to_hsv(to_rgb(theme.colour(-1)))[1] < 0.25


def test_a_point_alone_in_its_cluster_has_no_bar_for_a():
    trace = stepper.record("silhouette", [0, 1, 5], labels=[0, 0, 1])
    drawer = drawer_of(trace)
    drawer.figure(0)
    drawer.scene.draw_charts(trace[2], 1, 2)
    labels = [word for word in words_on(drawer.scene.plot.axes.figure) if " = " in word]
    assert labels == ["b = 4.5"]
