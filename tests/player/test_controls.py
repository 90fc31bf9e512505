"""The player's controls, and its answers to the page's messages."""

import gc
import io
import logging
import weakref

import numpy as np
import pytest
from PIL import Image

import stepper
from stepper.data import BUNDLED
from stepper.draw.animator import Animator
from stepper.lessons import LESSONS
from stepper.player import frame_server
from tests.player.page import Page, assert_same_run


def test_the_bundle_carries_a_still_of_the_run_as_it_stands():
    page = Page("dbscan", "moons", eps=0.2)
    bundle = page.player._repr_mimebundle_()
    assert Image.open(io.BytesIO(bundle["image/png"])).size == (960, 540)
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"]
    page.set(eps=0.1, lang="ko")
    page.say(type="keep")
    fresh = stepper.play("dbscan", "moons", eps=0.1, lang="ko")._repr_mimebundle_()
    assert page.images["keep"] == [fresh["image/png"]] != [bundle["image/png"]]


def test_controls_re_record():
    page = Page("kmeans", "blobs")
    page.set(k=5, init="points", seed=7, data="iris")
    expected = stepper.record("kmeans", "iris", k=5, init="points", seed=7)
    assert_same_run(page.trace, expected)
    assert page.run["length"] == len(expected)


def test_eps_is_chosen_again_for_other_data_but_not_for_other_min_samples():
    page = Page("dbscan", "moons", eps=0.2)
    page.set(min_samples=9)
    assert dict(page.trace.params) == {"eps": 0.2, "min_samples": 9}
    page.set(data="wine")
    eps = stepper.record("dbscan", "wine", min_samples=9).params["eps"]
    assert float(page.values["eps"]) == page.trace.params["eps"] == eps
    page.set(min_samples=3)
    assert page.trace.params["eps"] == eps


@pytest.mark.parametrize("typed", ["2.5", "0", "", "three", "1e999", "²"])
def test_a_bad_value_gets_a_message_and_the_control_shows_what_ran(typed):
    page = Page("kmeans")
    before = page.trace
    page.set(k=typed)
    assert "K must be a whole number" in page.problem
    assert (page.trace, page.values["k"], page.form["can"]["undo"]) == (before, "3", False)


def test_data_that_gives_no_run_stays_chosen_until_it_is_mended():
    page = Page("kmeans", [(0, 0), (1, 1)] * 3)
    page.set(data="blobs", k=3)
    before = page.trace
    page.set(data="given")
    assert "only 2 distinct points" in page.problem
    page.set(lang="ko")
    assert "2개뿐" in page.problem
    assert (page.trace, page.values["data"]) == (before, "given")
    page.set(k=2)
    assert (page.problem, len(page.trace.data)) == ("", 6)


def test_a_drag_moves_only_the_drawn_columns_of_one_centroid():
    page = Page("kmeans", "iris", init="points")
    before = page.trace[0]["centroids"]
    page.drag(1, 0, [200, 100], [300, 200])
    assert np.argwhere(page.trace[0]["centroids"] != before).tolist() == [[1, 0], [1, 2]]
    assert (page.frame(0)["handles"][1], page.values["init"]) == ([300, 200], "given")


def test_after_a_drag_the_picture_is_that_of_the_run():
    page = Page("dbscan", "moons", eps=0.05)
    x, y = page.frame(0)["handles"][0]
    page.drag(0, 0, [x, y - 20], [x, y - 60])
    assert page.trace.params["eps"] > 0.05
    assert page.picture(0) == Page(page.trace).picture(0)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_runs_on_every_bundled_data_set(lesson):
    page = Page(lesson, lang="ko")
    for name in BUNDLED:
        page.set(data=name)
        assert (page.problem, page.trace.data.name) == ("", name)


@pytest.mark.parametrize(
    ("data", "graph"), [("bimodal", "auto"), ("blobs", "auto"), ("iris", "pairs")]
)
def test_dragging_the_level_goes_to_its_step(data, graph):
    trace = stepper.record("level-sets", data, graph=graph)
    page, (start, end) = Page(trace), trace.where("level")[[5, 50]].tolist()
    page.drag(0, start, page.frame(end)["handles"][0])
    assert (trace[page.player.step]["c"], page.trace) == (trace[end]["c"], trace)


def test_a_view_changes_the_picture_and_not_the_run():
    page = Page("level-sets", "iris")
    trace, pictures = page.trace, {page.picture(0)}
    first = trace.data.columns[0]
    for name, value in [("x", first), ("y", first), ("view", "pca"), ("view", "matrix")]:
        page.set(**{name: value})
        pictures.add(page.picture(0))
    assert (len(pictures), page.trace) == (5, trace)


def test_a_bar_is_linked_to_its_point():
    trace = stepper.record("silhouette", "blobs")
    page = Page(trace)
    page.say(type="pick", step=int(trace.where("overall")[0]), place=[42.1, 450])
    best = np.where(trace.labels == 0, trace[-1]["silhouette"], -1).argmax()
    assert page.latest["picked"]["point"] == best


def test_frames_of_an_outdated_run_are_not_drawn():
    page = Page("kmeans")
    outdated = page.run["id"]
    page.set(seed=1)
    page.say(type="frames", run=outdated, batch=1, names=[[3, 1]])
    assert (page.latest["frames"]["frames"], page.images["frames"]) == ([], [])


def test_a_slow_batch_is_cut_short(monkeypatch):
    monkeypatch.setattr(frame_server, "BATCH_SECONDS", 0)
    page = Page("kmeans")
    page.say(type="frames", run=page.run["id"], batch=1, names=[[3, 1], [4, 1]])
    assert [frame["step"] for frame in page.latest["frames"]["frames"]] == [3]


def test_many_players_hold_few_figures_and_a_closed_one_holds_nothing():
    pages = [Page("kmeans", seed=seed) for seed in range(8)]
    assert len(frame_server._animators) == frame_server.KEPT_ANIMATORS
    trace = weakref.ref(pages[-1].trace)
    pages.pop().player.close()
    gc.collect()
    assert trace() is None


def test_a_closed_player_comes_back_as_it_was():
    page = Page("kmeans")
    page.set(k=5, lang="ko")
    page.player.close()
    again = Page(page.player)
    assert again.values == page.values
    again.press("undo", "undo")
    assert (again.values["k"], again.values["lang"]) == ("3", "en")


def test_a_trace_takes_no_further_settings():
    with pytest.raises(ValueError, match="already has its data"):
        stepper.play(stepper.record("kmeans"), k=4)


def test_an_unexpected_error_shows_in_the_player(monkeypatch, caplog):
    def flat_only(X):
        yield stepper.Step("flat", labels=X @ [1, 1] > 0)

    caplog.set_level(logging.CRITICAL, "stepper")
    page = Page(flat_only, "blobs")
    page.set(data="iris")
    assert "Something went wrong: ValueError: matmul" in page.problem
    page.press("undo")
    assert page.problem == ""
    monkeypatch.setattr(Animator, "pixels", lambda *arguments: 1 / 0)
    page.say(type="frames", run=page.run["id"], batch=7, names=[[0, 1]])
    assert (page.latest["failed"]["batch"], page.latest["failed"]["text"]) == (
        7,
        "Something went wrong: ZeroDivisionError: division by zero.",
    )
    page.set(data="moons")
    assert "ZeroDivisionError" in page.problem
