"""Setting a control back gives the earlier run, and so does Undo."""

import numpy as np
import pytest

import stepper
from tests.helpers import narrator
from tests.player.page import Page, assert_same_run


def units_comparison(order):
    runs = [
        stepper.record("kmeans", stepper.load("wine", standardise=flag), k=3)
        for flag in (False, True)
    ]
    return stepper.compare(*runs[::order])


@pytest.mark.parametrize("order", [1, -1])
def test_a_comparison_of_units_stays_one(order):
    comparison = units_comparison(order)
    page = Page(comparison)
    page.set(standardise=True)
    assert not page.trace[-1]["disagree"].any()
    page.set(standardise=False)
    assert page.trace is comparison
    for data in ("iris", "wine"):
        page.set(data=data)
        lines = narrator(page.trace).caption(0).pseudocode[1::2]
        assert ["standardised" in line for line in lines] == [False, True][::order]
        assert page.trace[-1]["disagree"].any()


def test_given_labels_stay_with_their_points():
    labels = np.arange(300) % 4
    page = Page("silhouette", "blobs", labels=labels)
    opening = page.trace
    page.set(standardise=True)
    np.testing.assert_array_equal(page.trace.labels, labels)
    page.set(standardise=False, labels="dbscan")
    assert "given" in dict(page.controls["labels"]["options"])
    page.set(labels="given", data="moons")
    assert "given" not in dict(page.controls["labels"]["options"])
    page.set(data="blobs")
    assert_same_run(page.trace, opening)


def test_priors_go_with_their_clusters():
    page = Page("dbs", "blobs", priors=[1, 2, 7])
    page.set(labels="dbscan")
    assert (page.problem, page.trace.params["priors"]) == ("", None)
    page.set(labels="kmeans")
    assert page.trace.params["priors"] == [1, 2, 7]


def test_a_comparisons_given_starts_come_back_with_their_data():
    data = stepper.load("stretched")
    runs = [stepper.record(lesson, data, init=data.X[[0, 1, 2]]) for lesson in ("kmeans", "gmm")]
    page = Page(comparison := stepper.compare(*runs))
    page.set(data="moons")
    assert page.trace.params["runs"][1].data.name == "moons"
    page.set(data="stretched")
    assert page.trace is comparison


def test_a_dragged_mean_stays_through_covariance_and_floor():
    page = Page("gmm")
    page.drag(0, 0, [150, 100])
    start = page.trace.params["init"]
    page.set(covariance="diag", floor=0)
    assert_same_run(page.trace, stepper.record("gmm", init=start, covariance="diag", floor=0))


@pytest.mark.parametrize(("name", "other"), [("k", 4), ("seed", 5), ("init", "points")])
def test_dragged_centroids_give_way_to_the_start_before_them_and_return(name, other):
    page = Page("kmeans", init="points")
    page.drag(1, 0, [200, 100])
    dragged, value = page.trace, page.values[name]
    page.set(**{name: other})
    assert_same_run(page.trace, stepper.record("kmeans", **{"init": "points", name: other}))
    page.set(**{name: value})
    assert_same_run(page.trace, dragged)


def test_a_seed_means_one_try_until_it_is_set_back():
    page = Page("kmeans", "iris")
    opening = page.trace
    page.set(seed=3)
    assert (page.values["n_init"], page.trace.params["seed"]) == ("1", 3)
    page.set(seed=0)
    assert (page.values["n_init"], page.trace) == ("10", opening)
    page.set(n_init=4, seed=3)
    assert_same_run(page.trace, stepper.record("kmeans", "iris", seed=3, n_init=4))


def test_a_slider_has_a_notch_for_the_value_that_it_opened_on():
    page = Page("mean-shift", "moons")
    opening, slider = page.trace, page.controls["bandwidth"]
    for notch in (slider["notch"] + 1, slider["notch"]):
        page.set(bandwidth=slider["stops"][notch])
        assert page.controls["bandwidth"]["stops"] == slider["stops"]
    assert page.trace is opening


def test_chosen_axes_return_with_their_view_and_their_data():
    page = Page("kmeans", "wine", view=("hue", "alcohol"))
    picture = page.picture(0)
    page.set(view="pca")
    page.set(view="columns", data="iris")
    page.set(data="wine")
    assert (page.values["x"], page.values["y"], page.picture(0)) == ("hue", "alcohol", picture)


def test_a_whole_drag_is_one_change_to_undo_and_redo():
    page = Page("kmeans", init="points")
    opening = page.trace
    page.drag(1, 0, [200, 100], [250, 120], [300, 200])
    dragged = page.trace
    page.press("undo")
    assert (page.trace, page.form["can"]["undo"], page.values["init"]) == (opening, False, "points")
    page.press("redo")
    assert_same_run(page.trace, dragged)
    page.press("undo")
    page.set(k=2)
    assert not page.form["can"]["redo"]
