"""What the notebooks tell a student to do in a player, done in that cell's own player."""

import ast
import re

import nbformat
import numpy as np
import pytest
from pytest import approx
from sklearn.metrics import adjusted_rand_score

import stepper
from stepper.course import NOTEBOOKS
from stepper.text import Words
from tests.player.page import Page, assert_same_run


def page_of(number, cell, after=()):
    """The player that ends this cell, once the cells `after` have run."""
    [path] = NOTEBOOKS.glob(f"{number}-*.ipynb")
    cells, names = nbformat.read(path, 4).cells, {"stepper": stepper, "np": np}
    for index in (*after, cell):
        *body, last = ast.parse(cells[index].source).body
        exec(compile(ast.Module(body, []), path.name, "exec"), names)
    return Page(eval(ast.unparse(last), names))


def drag(page, handle, step, place):
    """To a place in the units of the handle's own chart."""
    scene, frame = page.player._live[1].frames.picture_at(step % len(page.trace))
    panel = scene.panels[scene.handles(frame)[0]]
    page.drag(handle, frame.index, panel.to_page(place).tolist())


def ari(page):
    return adjusted_rand_score(page.trace.data.classes, page.trace.labels)


def sizes(page):
    labels = page.trace.labels
    return np.bincount(labels[labels >= 0])


def has_questions(page):
    page.say(type="questions")
    return bool(page.latest["questions"]["steps"])


@pytest.mark.parametrize(
    ("number", "key"),
    [
        *[("00", f"player.buttons.{name}") for name in ("undo", "redo", "code")],
        *[("00", f"player.labels.{name}") for name in ("source", "quiz", "jump")],
        ("00", "player.controls.data"),
        ("01", "kmeans.parameters.n_init"),
        ("01", "player.data.unequal"),
        ("01", "player.data.rings"),
        ("02", "kmeans.choices.init.points"),
        ("03", "player.data.smiley"),
        ("04c", "gmm.parameters.n_init"),
        ("05", "density.parameters.hmult"),
        ("06", "density.parameters.hmult"),
        ("08", "scores.parameters.labels"),
        ("09", "player.labels.by_point"),
        ("09", "player.labels.by_phase"),
        ("11", "player.buttons.export"),
    ],
)
@pytest.mark.parametrize(("lang", "folder"), [("en", ""), ("ko", "ko")])
def test_a_control_is_cited_by_its_label(lang, folder, number, key):
    [path] = (NOTEBOOKS / folder).glob(f"{number}-*.ipynb")
    assert Words(lang)(key) in re.findall(r"\*\*(.+?)\*\*", path.read_text("utf-8"))


@pytest.mark.parametrize("change", [{"k": 5}, {"data": "moons"}])
def test_00_setting_a_control_back_returns_the_run_even_after_a_drag(change):
    page = page_of("00", 1)
    drag(page, 0, 0, (5, 5))
    dragged, before = page.trace, {name: page.values[name] for name in change}
    page.set(**change)
    assert (page.problem, page.values["init"]) == ("", "points")
    page.set(**before)
    assert_same_run(page.trace, dragged)


def test_01_a_centroid_that_serves_two_groups_does_not_recover():
    page = page_of("01", 8, after=[1])
    data = page.trace.data
    a, b, c = (data.X[data.classes == kind].mean(axis=0) for kind in np.unique(data.classes))
    assert ari(page) > 0.95
    for handle, place in enumerate([a - 0.3, a + 0.3, (b + c) / 2]):
        drag(page, handle, 0, place)
    assert ari(page) < 0.5


def test_01_dragging_the_upper_centroid_repairs_the_rectangle():
    page = page_of("01", 14)
    assert page.trace[-1]["J"] == 16
    drag(page, 1, 0, (4, 0))
    assert page.trace[-1]["J"] == 1


def test_01_unequal_has_its_loose_group_cut_and_its_tight_ones_joined():
    page = page_of("01", 26, after=[1])
    page.set(data="unequal")
    data, labels = page.trace.data, page.trace.labels
    groups = [data.classes == kind for kind in np.unique(data.classes)]
    *tight, loose = sorted(groups, key=lambda rows: data.X[rows].std(axis=0).sum())
    assert len({*labels[tight[0] | tight[1]]}) == 1
    assert np.sort(np.bincount(labels[loose]))[-2] > loose.sum() / 4
    page.set(data="rings", k=2)
    assert (page.problem, ari(page)) == ("", approx(0, abs=0.05))


def test_02_each_seed_is_one_try_and_not_all_find_the_nine_groups():
    page, found = page_of("02", 8, after=[1, 3]), {}
    for init in ("k-means++", "points"):
        page.set(init=init)
        found[init] = 0
        for seed in range(1, 9):
            page.set(seed=seed)
            assert page.trace.params["n_init"] == 1
            found[init] += set(sizes(page)) == {20}
    assert found["points"] < found["k-means++"] < 8


def test_03_other_values_of_eps_and_other_shapes():
    page = page_of("03", 10, after=[1, 3])
    for eps, clusters in [(0.1, 6), (0.3, 1)]:
        page.set(eps=eps)
        assert len(sizes(page)) == clusters
    for data in ("rings", "smiley"):
        page.set(data=data)
        assert ari(page) > 0.95


def test_03_the_diamond_reaches_each_eps_that_is_named():
    page = page_of("03", 20)
    for eps in (0.15, 0.35, 0.7):
        drag(page, 0, -1, (100, eps))
        assert page.trace.params["eps"] == approx(eps, rel=0.02)


def test_03_a_thread_is_noise_at_four():
    page = page_of("03", 25)
    page.set(min_samples=4)
    assert set(page.trace.labels) == {-1}


def test_04a_the_gaussian_kernel_leaves_h_alone_and_finds_three():
    page = page_of("04a", 10, after=[1])
    assert len(sizes(page)) == 20
    page.set(kernel="gaussian")
    assert (page.trace.params["bandwidth"], len(sizes(page))) == (0.5, 3)
    page.set(data="moons", kernel="flat")
    for bandwidth in (0.3, 0.5, 0.7, 0.9, 1.2):
        page.set(bandwidth=bandwidth)
        assert ari(page) < 0.7


def test_04b_other_linkages_and_the_cut():
    page = page_of("04b", 4)
    page.set(linkage="complete")
    assert list(sizes(page)) == [2, 2]
    page = page_of("04b", 6)
    assert has_questions(page)
    page.set(linkage="complete")
    assert has_questions(page)
    drag(page, 0, -1, (5, page.trace[-1]["merges"][-2:, 2].mean()))
    assert len(sizes(page)) == 2
    page = page_of("04b", 16)
    for linkage in ("single", "complete", "average", "ward"):
        page.set(linkage=linkage)
        assert np.diff(page.trace[-1]["merges"][:, 2]) >= 0


def test_04c_only_a_full_covariance_finds_the_stripes():
    page = page_of("04c", 6)
    page.set(data="stretched", k=3)
    assert ari(page) == 1
    for covariance in ("spherical", "diag"):
        page.set(covariance=covariance)
        assert ari(page) < 0.7


def test_04c_with_no_floor_there_is_no_answer():
    page = page_of("04c", 15)
    page.set(floor=0)
    assert page.trace.names[-1] == "singular"


def test_05_bandwidths():
    page, humps = page_of("05", 6), []
    for hmult in (0.1, 1, 2.5):
        page.set(hmult=hmult)
        heights = page.trace[-1]["density"][page.trace.data.X[:, 0].argsort()]
        humps.append((np.diff(np.sign(np.diff(heights))) < 0).sum())
    assert humps[0] > 4 and humps[1:] == [2, 1]
    page.set(hmult=1, data="blobs")
    assert page.trace.data.X.shape[1] == 2
    page = page_of("05", 22)
    page.set(hmult=0.25)
    assert list(sizes(page)) == [6]


@pytest.mark.parametrize(("number", "cell", "after"), [("05", 13, [6]), ("06", 9, [])])
def test_the_diamond_moves_the_level(number, cell, after):
    page = page_of(number, cell, after)
    levels = page.trace.where("level")
    assert has_questions(page)
    drag(page, 0, levels[3], (0.5, c := page.trace[levels[-4]]["c"]))
    assert page.trace[page.latest["seek"]["step"]]["c"] == c


def test_06_a_wider_bandwidth_leaves_the_two_moons():
    page = page_of("06", 24)
    assert len(sizes(page)) == 4
    page.set(hmult=1)
    assert len(sizes(page)) == 2 and ari(page) > 0.9


def test_07_an_end_is_dragged_on_the_last_step_and_lambda_moves_edges():
    page = page_of("07", 8)
    assert has_questions(page)
    data = page.trace.data
    neighbour = np.linalg.norm(data.X - data.X[31], axis=1).argsort()[1]
    drag(page, 1, -1, data.X[neighbour])
    assert (page.trace.params["j"], page.trace[-1]["V"]) == (neighbour, 0)
    assert page.latest["run"]["start"] is None  # so the verdict stays in view
    page = page_of("07", 12, after=[8])
    edges = len(page.trace[-1]["edges"])
    page.set(lam=0.3)
    assert len(page.trace[-1]["edges"]) > edges


def test_08_clusters_from_kmeans():
    page = page_of("08", 15)
    assert (page.trace[-1]["dbs"] < 0).sum() == 2
    page.set(labels="kmeans")
    assert page.trace[-1]["mean"] == approx(0.41, abs=0.005)
