"""The player without a browser: its controls, and its answers to the page's messages."""

import gc
import io
import weakref

import numpy as np
import pytest
from PIL import Image

import stepper
from stepper.data import BUNDLED
from stepper.lessons import LESSONS
from stepper.ui import projector

LOOK = {"width": 560, "dark": False, "focus": None}


class Page:
    def __init__(self, *arguments, **options):
        self.player, self.received = stepper.play(*arguments, **options), []
        self.player.widget  # noqa: B018
        self.player._dashboard.projector._send = lambda packet, images: self.received.append(
            (packet, images)
        )
        self.run = self.say(type="hello")[0]["run"]

    def say(self, **message):
        self.player._dashboard.projector.receive({"view": "v", "look": LOOK} | message)
        return self.received[-1]

    def control(self, name):
        return self.player._dashboard.controls.inputs[name][-1]

    @property
    def problem(self):
        said = self.player._dashboard.controls.problem.value
        return said if 'role="alert"' in said else ""

    @property
    def advice(self):
        said = self.player._dashboard.controls.problem.value
        return said if 'role="note"' in said else ""


def test_the_bundle_carries_a_still_picture():
    bundle = stepper.play("dbscan", "moons", eps=0.2)._repr_mimebundle_()
    assert Image.open(io.BytesIO(bundle["image/png"])).size == (960, 540)
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"]


def test_controls_re_record():
    page = Page("kmeans", "blobs")
    for name, value in [("k", 5), ("init", "points"), ("seed", 7), ("data", "iris")]:
        page.control(name).value = value
    expected = stepper.record("kmeans", "iris", k=5, init="points", seed=7)
    np.testing.assert_array_equal(page.player.trace.labels, expected.labels)
    assert page.received[-1][0]["run"]["length"] == len(expected)


def test_eps_is_chosen_again_for_other_data_but_not_for_other_min_samples():
    page = Page("dbscan", "moons", eps=0.2)
    page.control("min_samples").value = 9
    assert dict(page.player.trace.params) == {"eps": 0.2, "min_samples": 9}
    page.control("data").value = "wine"
    assert page.player.trace.params == stepper.record("dbscan", "wine", min_samples=9).params
    assert float(page.control("eps").value) == page.player.trace.params["eps"]


def test_a_bad_value_shows_its_message_until_it_is_mended():
    page = Page("kmeans", [(0, 0), (1, 1)] * 3)
    before = page.player.trace
    page.control("k").value = 3
    assert "only 2 distinct points" in page.problem
    page.control("lang").value = "ko"
    assert "서로 다른 점이 2개뿐" in page.problem
    assert (page.player.trace, page.control("k").value) == (before, 3)
    page.control("data").value = "blobs"
    assert (page.problem, page.player.trace.params["k"]) == ("", 3)
    page.control("k").value = 2
    page.control("data").value = "given"
    assert len(page.player.trace.data) == 6


def test_a_drag_moves_only_the_drawn_columns_of_one_centroid():
    page = Page("kmeans", "iris", init="points")
    before = page.player.trace[0]["centroids"]
    page.say(type="drag", handle=1, step=0, first=True, place=[200, 100])
    page.say(type="drag", handle=1, step=0, first=False, place=[300, 200])
    moved = page.player.trace[0]["centroids"] != before
    assert np.argwhere(moved).tolist() == [[1, 0], [1, 2]]
    assert page.received[-2][0]["frames"][0]["handles"][1] == [300, 200]
    assert page.control("init").value == "given"
    page.control("k").value = 4
    assert (page.problem, page.player.trace.params["init"]) == ("", "k-means++")


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_runs_on_every_bundled_data_set(lesson):
    page = Page(lesson, lang="ko")
    for name in BUNDLED:
        page.control("data").value = name
        assert (page.problem, page.player.trace.data.name) == ("", name)


@pytest.mark.parametrize(
    ("data", "graph"), [("bimodal", "auto"), ("blobs", "auto"), ("iris", "pairs")]
)
def test_dragging_the_level_goes_to_its_step(data, graph):
    trace = stepper.record("level-sets", data, graph=graph)
    page, (start, end) = Page(trace), trace.where("level")[[5, 50]].tolist()
    [frame] = page.say(type="frames", run=page.run["id"], batch=1, names=[[end, 1]])[0]["frames"]
    page.say(type="drag", handle=0, step=start, first=True, place=frame["handles"][0])
    assert (page.player.step, page.player.trace) == (end, trace)


def test_a_view_changes_the_picture_and_not_the_run():
    page = Page("level-sets", "iris")
    trace, pictures = page.player.trace, {page.received[-1][1][0]}
    for name, value in [("x", 0), ("y", 0), ("view", "pca"), ("view", "matrix")]:
        page.control(name).value = value
        pictures.add(page.received[-1][1][0])
    assert (len(pictures), page.player.trace) == (5, trace)


def test_a_bar_is_linked_to_its_point():
    trace = stepper.record("silhouette", "blobs")
    page, step = Page(trace), int(trace.where("overall")[0])
    picked = page.say(type="pick", step=step, place=[42.1, 450])[0]["point"]
    assert picked == np.where(trace.labels == 0, trace[-1]["silhouette"], -1).argmax()


def test_frames_of_an_outdated_run_are_not_drawn():
    page = Page("kmeans")
    page.control("seed").value = 1
    packet, images = page.say(type="frames", run=page.run["id"], batch=1, names=[[3, 1]])
    assert (packet["batch"], packet["frames"], images) == (1, [], [])


def test_a_slow_batch_is_cut_short(monkeypatch):
    monkeypatch.setattr(projector, "BATCH_SECONDS", 0)
    page = Page("kmeans")
    packet, _ = page.say(type="frames", run=page.run["id"], batch=1, names=[[3, 1], [4, 1]])
    assert [frame["step"] for frame in packet["frames"]] == [3]


def test_many_players_hold_few_figures_and_a_closed_one_holds_nothing():
    pages = [Page("kmeans", seed=seed) for seed in range(8)]
    assert len(projector._animators) == projector.KEPT_ANIMATORS
    trace = weakref.ref(pages[-1].player.trace)
    pages.pop().player.close()
    gc.collect()
    assert trace() is None


def test_a_trace_takes_no_further_settings():
    with pytest.raises(ValueError, match="already has its data"):
        stepper.play(stepper.record("kmeans"), k=4)
